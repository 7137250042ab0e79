SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.departed_estates (
    estate text NOT NULL,
    left_at text NOT NULL
);
COMMENT ON TABLE public.departed_estates IS 'Estates that have left the config, and whose past is kept';
COMMENT ON COLUMN public.departed_estates.left_at IS 'ISO time';
CREATE TABLE public.dropped_failures (
    estate text NOT NULL,
    api text NOT NULL,
    namespace text NOT NULL,
    dropped_at text NOT NULL
);
COMMENT ON TABLE public.dropped_failures IS 'Where the cap has deleted failures';
COMMENT ON COLUMN public.dropped_failures.namespace IS 'Empty if it has none';
COMMENT ON COLUMN public.dropped_failures.dropped_at IS 'ISO time of the latest';
CREATE TABLE public.estate_access (
    estate text NOT NULL,
    objects text
);
COMMENT ON TABLE public.estate_access IS 'Roles and bindings, so that any replica can find a near miss';
COMMENT ON COLUMN public.estate_access.objects IS 'JSON; null while they cannot be read';
CREATE TABLE public.estates (
    name text NOT NULL,
    holder text,
    lease_until bigint DEFAULT '0'::bigint NOT NULL,
    revision text DEFAULT ''::text NOT NULL,
    assessment text,
    error text,
    definitions_revision text DEFAULT ''::text NOT NULL,
    definitions text
);
COMMENT ON TABLE public.estates IS 'The last assessment of each estate, and who may write it';
COMMENT ON COLUMN public.estates.holder IS 'The backend process that holds the lease';
COMMENT ON COLUMN public.estates.lease_until IS 'Unix milliseconds';
COMMENT ON COLUMN public.estates.revision IS 'Changes with the assessment or the error';
COMMENT ON COLUMN public.estates.assessment IS 'JSON';
COMMENT ON COLUMN public.estates.error IS 'JSON; set while it cannot be read';
COMMENT ON COLUMN public.estates.definitions IS 'JSON; the APIs that the estate defines';
CREATE TABLE public.failures (
    id text NOT NULL,
    estate text NOT NULL,
    api text NOT NULL,
    namespace text NOT NULL,
    state text NOT NULL,
    likeness text NOT NULL,
    last_seen text NOT NULL,
    pinned_by text,
    sort_key text NOT NULL,
    body text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL
);
COMMENT ON TABLE public.failures IS 'Each distinct error, kept after its object is gone';
COMMENT ON COLUMN public.failures.namespace IS 'Empty if it has none';
COMMENT ON COLUMN public.failures.state IS 'ongoing or ended';
COMMENT ON COLUMN public.failures.likeness IS 'Equal for one error of many objects';
COMMENT ON COLUMN public.failures.last_seen IS 'ISO time';
COMMENT ON COLUMN public.failures.body IS 'JSON';
COMMENT ON COLUMN public.failures.search_text IS 'Its names and errors, in upper case';
CREATE TABLE public.first_readers (
    subject text NOT NULL,
    estate text NOT NULL,
    readers text NOT NULL
);
COMMENT ON TABLE public.first_readers IS 'For a review that recorded no readers: those first seen after it';
COMMENT ON COLUMN public.first_readers.readers IS 'JSON';
CREATE TABLE public.instances (
    id text NOT NULL,
    estate text NOT NULL,
    api text NOT NULL,
    namespace text NOT NULL,
    state text NOT NULL,
    sort_key text NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.instances IS 'Each request on an estate, with its tree';
COMMENT ON COLUMN public.instances.namespace IS 'Empty if it has none';
COMMENT ON COLUMN public.instances.body IS 'JSON';
CREATE TABLE public.knex_migrations (
    id integer NOT NULL,
    name character varying(255),
    batch integer,
    migration_time timestamp with time zone
);
CREATE SEQUENCE public.knex_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.knex_migrations_id_seq OWNED BY public.knex_migrations.id;
CREATE TABLE public.knex_migrations_lock (
    index integer NOT NULL,
    is_locked integer
);
CREATE SEQUENCE public.knex_migrations_lock_index_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.knex_migrations_lock_index_seq OWNED BY public.knex_migrations_lock.index;
CREATE TABLE public.notices (
    key text NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.notices IS 'What owners have been told';
COMMENT ON COLUMN public.notices.body IS 'JSON';
CREATE TABLE public.owner_actions (
    id text NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.owner_actions IS 'Pull requests of owners, until they merge or close';
COMMENT ON COLUMN public.owner_actions.id IS 'Equal for one pull request';
COMMENT ON COLUMN public.owner_actions.body IS 'JSON';
CREATE TABLE public.proofs (
    estate text NOT NULL,
    criterion text NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.proofs IS 'Healthy instances that met an open criterion';
COMMENT ON COLUMN public.proofs.body IS 'JSON';
CREATE TABLE public.purges (
    rules text NOT NULL,
    progress text NOT NULL
);
COMMENT ON TABLE public.purges IS 'How far stored text has been redacted again';
COMMENT ON COLUMN public.purges.rules IS 'A hash of the rules';
COMMENT ON COLUMN public.purges.progress IS 'JSON';
CREATE TABLE public.replicas (
    id text NOT NULL,
    seen_at bigint NOT NULL,
    rules text
);
COMMENT ON TABLE public.replicas IS 'The backend processes that share the estates';
COMMENT ON COLUMN public.replicas.seen_at IS 'Unix milliseconds';
COMMENT ON COLUMN public.replicas.rules IS 'A hash of its rules of redaction';
CREATE TABLE public.repositories (
    name text NOT NULL,
    revision text NOT NULL,
    etag text,
    content text,
    last_good_registers text,
    error text,
    read_at text,
    tried_at bigint NOT NULL
);
COMMENT ON TABLE public.repositories IS 'What each repository said when it was last read';
COMMENT ON COLUMN public.repositories.revision IS 'Changes when anything but the times does';
COMMENT ON COLUMN public.repositories.content IS 'JSON';
COMMENT ON COLUMN public.repositories.last_good_registers IS 'JSON';
COMMENT ON COLUMN public.repositories.error IS 'JSON; set while it cannot be read';
COMMENT ON COLUMN public.repositories.read_at IS 'ISO time of the last read that worked';
COMMENT ON COLUMN public.repositories.tried_at IS 'Unix milliseconds';
CREATE TABLE public.requests (
    id text NOT NULL,
    requester text NOT NULL,
    target text NOT NULL,
    requested_at text NOT NULL,
    is_followed boolean NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.requests IS 'Who asked for what, where and when. Never a spec';
COMMENT ON COLUMN public.requests.requester IS 'A user, in lower case';
COMMENT ON COLUMN public.requests.target IS 'Equal for one object';
COMMENT ON COLUMN public.requests.requested_at IS 'ISO time';
COMMENT ON COLUMN public.requests.is_followed IS 'False once it has ended, and its requester has been told';
COMMENT ON COLUMN public.requests.body IS 'JSON';
CREATE TABLE public.reviews (
    id integer NOT NULL,
    body text NOT NULL,
    key text,
    rewrites integer DEFAULT 0 NOT NULL
);
COMMENT ON TABLE public.reviews IS 'Reviews by owners. Rows are only ever added';
COMMENT ON COLUMN public.reviews.body IS 'JSON';
COMMENT ON COLUMN public.reviews.key IS 'Makes a repeated write harmless';
COMMENT ON COLUMN public.reviews.rewrites IS 'How often a purge or a rename has changed it';
CREATE SEQUENCE public.reviews_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reviews_id_seq OWNED BY public.reviews.id;
CREATE TABLE public.revisions (
    topic text NOT NULL,
    revision text NOT NULL,
    seen_at text
);
COMMENT ON TABLE public.revisions IS 'Tells every replica that something stored has changed';
COMMENT ON COLUMN public.revisions.seen_at IS 'For an estate: when a backend last watched it';
CREATE TABLE public.spans (
    id integer NOT NULL,
    key text NOT NULL,
    estate text NOT NULL,
    api text NOT NULL,
    until text,
    body text NOT NULL
);
COMMENT ON TABLE public.spans IS 'The history of each API on each estate';
COMMENT ON COLUMN public.spans.key IS 'Makes a repeated write harmless';
COMMENT ON COLUMN public.spans.until IS 'ISO time; null while it lasts';
COMMENT ON COLUMN public.spans.body IS 'JSON';
CREATE SEQUENCE public.spans_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.spans_id_seq OWNED BY public.spans.id;
ALTER TABLE ONLY public.knex_migrations ALTER COLUMN id SET DEFAULT nextval('public.knex_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.knex_migrations_lock ALTER COLUMN index SET DEFAULT nextval('public.knex_migrations_lock_index_seq'::regclass);
ALTER TABLE ONLY public.reviews ALTER COLUMN id SET DEFAULT nextval('public.reviews_id_seq'::regclass);
ALTER TABLE ONLY public.spans ALTER COLUMN id SET DEFAULT nextval('public.spans_id_seq'::regclass);
INSERT INTO public.departed_estates VALUES ('trial', '2026-12-27T01:20:00.000Z');
INSERT INTO public.dropped_failures VALUES ('lab', 'buckets.example.org', 'team', '2026-12-27T01:20:00.000Z');
INSERT INTO public.estate_access VALUES ('airgap', '[{"type":"role","name":"cache","rules":[{"verbs":["get","list","watch","update"],"groups":["example.org"],"resources":["caches"],"names":[],"paths":[]}]},{"type":"binding","name":"cache","role":{"kind":"ClusterRole","name":"cache"},"subjects":[{"kind":"ServiceAccount","namespace":"system","name":"cache"}]}]');
INSERT INTO public.estate_access VALUES ('lab', '[{"type":"role","name":"cache","rules":[{"verbs":["get","list","watch","update"],"groups":["example.org"],"resources":["caches","caches/status"],"names":[],"paths":[]}]},{"type":"binding","name":"cache","role":{"kind":"ClusterRole","name":"cache"},"subjects":[{"kind":"ServiceAccount","name":"cache","namespace":"system"}]},{"type":"role","name":"store-reader","rules":[{"verbs":["get","list"],"groups":["cloud.example.org"],"resources":["stores"],"names":[],"paths":[]}]},{"type":"binding","name":"store-reader","role":{"kind":"ClusterRole","name":"store-reader"},"subjects":[{"kind":"Group","name":"auditors"}]}]');
INSERT INTO public.estates VALUES ('airgap', 'd466b057-eb55-4b5c-bc1e-6fea12c2da3a', 1798336770000, '03d518da-7f8b-47a1-a809-9a38c49a569d', '{"observedAt":"2026-12-27T01:05:00.000Z","packages":[{"name":"function-storage","kind":"Function","pinned":"registry.example.org/function-storage:v1.1.0","running":"registry.example.org/function-storage:v1.0.0","healthy":true,"state":"drifted","behindUnknown":"The order of versions is unknown, since the folder is not a Git checkout. Read the repository from a full clone, with its .git folder.","runningSince":"2026-12-25T20:44:59.000Z"}],"apis":{"buckets.example.org":{"verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","step":{"who":"Owner (storage)","action":"move function-storage to the pinned version (v1.1.0)."},"findings":[{"actor":"platform","code":"defect-unfixed","effect":"blocks","message":"The vendor refuses the default region. This estate runs function-storage from before the fix.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","step":{"who":"Owner (storage)","action":"move function-storage to the pinned version (v1.1.0)."},"defect":"region-refused"},{"actor":"platform","code":"defect-observed","effect":"blocks","message":"1 instance is failing on a known defect: The vendor refuses the default region.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","step":{"who":"Owner (storage)","action":"move function-storage to the pinned version (v1.1.0)."},"defect":"region-refused","explanation":"The region has to be named.","details":[{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: region is not supported","namespace":"team","count":1,"instances":["archive"]}]},{"effect":"degrades","code":"instances-failing","message":"Its only settled instance is failing.","next":"Owner (storage): open the instances, and start from the root cause of each.","step":{"who":"Owner (storage)","action":"open the instances, and start from the root cause of each."},"details":[{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: region is not supported","namespace":"team","count":1,"instances":["archive"]}]},{"actor":"platform","code":"defect-unfixed","effect":"notice","message":"New files are listed late. This estate runs function-storage at v1.0.0. Whether that has the fix is unknown, since the folder is not a Git checkout, so it counts as unfixed. It holds until the end of 2027-03-01.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","step":{"who":"Owner (storage)","action":"move function-storage to the pinned version (v1.1.0)."},"defect":"listing-lags"},{"actor":"requester","code":"defect-in-request","effect":"notice","message":"1 request runs into a known defect: Large buckets are slow to list.","next":"Requesters: check that these requests do what you meant, and change them if not.","step":{"who":"Requesters","action":"check that these requests do what you meant, and change them if not."},"defect":"large-is-slow","details":[{"summary":"Matches self.spec.sizeGb > 100","namespace":"team","count":1,"instances":["archive"]}]},{"actor":"platform","code":"pin-drift","effect":"notice","message":"function-storage runs v1.0.0 where Git pins v1.1.0.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","step":{"who":"Owner (storage)","action":"move function-storage to the pinned version (v1.1.0)."},"packages":["function-storage"]}],"instances":{"failing":1,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-27T01:05:00.000Z"},"caches.example.org":{"verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","step":{"who":"Owner (storage)","action":"remove \"unusable\" from the register once it can be used."},"findings":[{"actor":"platform","code":"marked-unusable","effect":"blocks","message":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","step":{"who":"Owner (storage)","action":"remove \"unusable\" from the register once it can be used."}},{"actor":"platform","code":"status-write-denied","effect":"degrades","message":"Its controller may not write the status of Cache, so nobody is told whether a request worked.","next":"Owner (storage): add caches/status to the controller''s role. The minimal rule is in the details.","step":{"who":"Owner (storage)","action":"add caches/status to the controller''s role. The minimal rule is in the details."},"details":[{"summary":"system:serviceaccount:system:cache may not update caches/status in the API group \"example.org\". The API server confirms it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-status-07dcb7\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/status\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-status-07dcb7\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-status-07dcb7\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/status,verbs=update"}}]},{"effect":"degrades","code":"instances-failing","message":"Its only settled instance has no current status.","next":"Owner (storage): open the instances, and start from the root cause of each.","step":{"who":"Owner (storage)","action":"open the instances, and start from the root cause of each."},"details":[{"summary":"Cache: No controller has written its status","namespace":"team","count":1,"instances":["pages"]}]},{"actor":"platform","code":"credential-exposure","effect":"notice","message":"1 user, group or ServiceAccount can read caches, where a credential is kept, and cannot read Secrets there.","next":"Owner (storage): take caches out of their roles, or accept these readers when you review the narrowing.","step":{"who":"Owner (storage)","action":"take caches out of their roles, or accept these readers when you review the narrowing."},"narrowing":"token-in-cache","details":[{"summary":"In every namespace: ServiceAccount system/cache, through ClusterRoleBinding cache (ClusterRole cache)"}]},{"actor":"platform","code":"finalizers-denied","effect":"notice","message":"Its controller may not set finalizers on Cache. If it uses them, or owns other objects, its writes can be refused.","next":"Owner (storage): if it does, add the rule that is in the details.","step":{"who":"Owner (storage)","action":"if it does, add the rule that is in the details."},"details":[{"summary":"system:serviceaccount:system:cache may not update caches/finalizers in the API group \"example.org\". The API server confirms it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/finalizers\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-finalizers-f95e43\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/finalizers,verbs=update"}}]}],"instances":{"failing":0,"silent":1,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-27T01:05:00.000Z"},"queues.example.org":{"verdict":"not-installed","reason":"It is not installed on this estate.","next":"Owner (storage): install it here, if this estate should offer it.","step":{"who":"Owner (storage)","action":"install it here, if this estate should offer it."},"findings":[],"instances":{"failing":0,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-27T01:05:00.000Z"}},"footings":{"buckets.example.org":{"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"readers":{"key-in-store":[]}},"caches.example.org":{"packages":[],"readers":{"token-in-cache":[{"subject":"ServiceAccount system/cache"}]}},"queues.example.org":{"packages":[]}},"incidents":[],"judgedAt":"2026-12-27T01:59:00.000Z"}', NULL, 'abf34003-0c17-495a-8856-429a9fbd9738', '[{"id":"buckets.example.org","type":"xrd","group":"example.org","kind":"Bucket","plural":"buckets","namespaced":true,"version":"v1","offersStatus":true,"description":"A place for files.","schema":{"description":"A place for files.","properties":{"spec":{"properties":{"sizeGb":{"minimum":1,"type":"integer"}},"required":["sizeGb"],"type":"object"}},"type":"object"},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"}},{"id":"caches.example.org","type":"crd","group":"example.org","kind":"Cache","plural":"caches","namespaced":true,"version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"}}]');
INSERT INTO public.estates VALUES ('lab', '273e46e0-195d-4f03-9b65-966ec9b7a82c', 1798336770000, '9967d326-da0c-4d37-9e9f-6797a8ede123', '{"observedAt":"2026-12-27T01:45:00.000Z","packages":[{"name":"function-storage","kind":"Function","pinned":"registry.example.org/function-storage:v1.1.0","running":"registry.example.org/function-storage:v1.1.0","healthy":true,"state":"current","runningSince":"2026-09-27T12:00:00.000Z"}],"apis":{"buckets.example.org":{"verdict":"degraded","reason":"3 of 5 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","next":"Owner (storage): grant the one permission that the error names.","step":{"who":"Owner (storage)","action":"grant the one permission that the error names."},"findings":[{"actor":"platform","effect":"degrades","code":"instances-failing","message":"3 of 5 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","next":"Owner (storage): grant the one permission that the error names.","step":{"who":"Owner (storage)","action":"grant the one permission that the error names."},"causeId":"kubernetes-rbac","incident":"55804e9cc1c9dea5b1c68764","details":[{"summary":"Store: Synced=False (ReconcileError)","error":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","diagnosis":"Kubernetes RBAC refused system:serviceaccount:system:provider permission to get secrets \"vendor\" in namespace system.","causeId":"kubernetes-rbac","actor":"platform","action":"If system:serviceaccount:system:provider should have this access, allow just get on secrets \"vendor\" with a Role in namespace system.","namespace":"team","count":2,"instances":["archive","exports"]},{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: the quota of 3 stores is used up","namespace":"team","count":1,"instances":["backups"]}]},{"actor":"platform","code":"credential-exposure","effect":"notice","message":"1 user, group or ServiceAccount can read stores, where a credential is kept, and cannot read Secrets there.","next":"Owner (storage): take stores out of their roles, or accept these readers when you review the narrowing.","step":{"who":"Owner (storage)","action":"take stores out of their roles, or accept these readers when you review the narrowing."},"narrowing":"key-in-store","details":[{"summary":"In every namespace: Group auditors, through ClusterRoleBinding store-reader (ClusterRole store-reader)"}]}],"instances":{"failing":3,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":2},"observedAt":"2026-12-27T01:45:00.000Z"},"caches.example.org":{"verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","step":{"who":"Owner (storage)","action":"remove \"unusable\" from the register once it can be used."},"findings":[{"actor":"platform","code":"marked-unusable","effect":"blocks","message":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","step":{"who":"Owner (storage)","action":"remove \"unusable\" from the register once it can be used."}},{"actor":"platform","code":"credential-exposure","effect":"notice","message":"1 user, group or ServiceAccount can read caches, where a credential is kept, and cannot read Secrets there.","next":"Owner (storage): take caches out of their roles, or accept these readers when you review the narrowing.","step":{"who":"Owner (storage)","action":"take caches out of their roles, or accept these readers when you review the narrowing."},"narrowing":"token-in-cache","details":[{"summary":"In every namespace: ServiceAccount system/cache, through ClusterRoleBinding cache (ClusterRole cache)"}]},{"actor":"platform","code":"finalizers-denied","effect":"notice","message":"Its controller may not set finalizers on Cache. If it uses them, or owns other objects, its writes can be refused.","next":"Owner (storage): if it does, add the rule that is in the details.","step":{"who":"Owner (storage)","action":"if it does, add the rule that is in the details."},"details":[{"summary":"system:serviceaccount:system:cache may not update caches/finalizers in the API group \"example.org\". That is by RBAC alone: another authorizer could allow it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/finalizers\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-finalizers-f95e43\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/finalizers,verbs=update"}}]}],"instances":{"failing":0,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":1},"observedAt":"2026-12-27T01:45:00.000Z"},"queues.example.org":{"verdict":"not-installed","reason":"It is not installed on this estate.","next":"Owner (storage): install it here, if this estate should offer it.","step":{"who":"Owner (storage)","action":"install it here, if this estate should offer it."},"findings":[],"instances":{"failing":0,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-27T01:45:00.000Z"}},"footings":{"buckets.example.org":{"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"proof":{"ready":["Bucket","Store"],"present":[],"skipped":[],"vouched":[]},"readers":{"key-in-store":[{"subject":"Group auditors"}]}},"caches.example.org":{"packages":[],"proof":{"ready":["Cache"],"present":[],"skipped":[],"vouched":[]},"readers":{"token-in-cache":[{"subject":"ServiceAccount system/cache"}]}},"queues.example.org":{"packages":[]}},"incidents":[{"id":"55804e9cc1c9dea5b1c68764","estate":"lab","apis":["buckets.example.org"],"instances":2,"since":"2026-09-27T12:00:00.000Z","causeId":"kubernetes-rbac","cause":"Kubernetes RBAC denies a controller something that it needs.","actor":"platform","next":"Owner (storage): grant the one permission that the error names.","step":{"who":"Owner (storage)","action":"grant the one permission that the error names."},"details":[{"summary":"Store: Synced=False (ReconcileError)","error":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","diagnosis":"Kubernetes RBAC refused system:serviceaccount:system:provider permission to get secrets \"vendor\" in namespace system.","causeId":"kubernetes-rbac","actor":"platform","action":"If system:serviceaccount:system:provider should have this access, allow just get on secrets \"vendor\" with a Role in namespace system.","namespace":"team","count":2,"instances":["archive","exports"],"api":"buckets.example.org"}]}],"requestDeliveries":{"folders":[],"isComplete":false},"judgedAt":"2026-12-27T01:59:00.000Z"}', NULL, '640f4b79-8986-4649-af73-cc4c74a99dba', '[{"type":"xrd","id":"buckets.example.org","group":"example.org","kind":"Bucket","plural":"buckets","version":"v1","offersStatus":true,"description":"A place for files.","schema":{"type":"object","description":"A place for files.","properties":{"spec":{"type":"object","required":["sizeGb"],"properties":{"sizeGb":{"type":"integer","minimum":1}}}}},"otherSchemas":{},"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"},"namespaced":true,"isLegacy":false,"selection":{"version":"v1"},"compositions":[{"type":"composition","name":"bucket","composite":{"group":"example.org","kind":"Bucket"},"functions":["function-storage"],"composes":[],"isConditional":false,"version":"v1","labels":{}}]},{"type":"crd","id":"caches.example.org","group":"example.org","kind":"Cache","plural":"caches","version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"},"namespaced":true,"isLegacy":false}]');
INSERT INTO public.failures VALUES ('8d4f33d2b5c8702f8b74db4f', 'airgap', 'caches.example.org', 'team', 'ongoing', 'f5c535bbcc74d4c8daf90072', '2026-12-25T22:30:00.000Z', NULL, '2026-12-25T22:30:00.000Z 8d4f33d2b5c8702f8b74db4f', '{"id":"8d4f33d2b5c8702f8b74db4f","api":"caches.example.org","estate":"airgap","namespace":"team","name":"pages","place":[{"kind":"Cache","name":"pages"}],"summary":"No controller has written its status","warnings":[],"since":"2026-12-25T20:45:00.000Z","firstSeen":"2026-12-25T22:30:00.000Z","lastSeen":"2026-12-25T22:30:00.000Z","ongoing":true,"packages":[],"defects":[]}', 'TEAM/PAGES
CACHE
PAGES
NO CONTROLLER HAS WRITTEN ITS STATUS
');
INSERT INTO public.failures VALUES ('517fb8a1d3b4742a05cd4067', 'airgap', 'buckets.example.org', 'team', 'ongoing', '9a94a0a0afee966572cdd919', '2026-12-25T22:30:00.000Z', NULL, '2026-12-25T22:30:00.000Z 517fb8a1d3b4742a05cd4067', '{"id":"517fb8a1d3b4742a05cd4067","api":"buckets.example.org","estate":"airgap","namespace":"team","name":"archive","place":[{"kind":"Bucket","name":"archive"},{"kind":"Store","name":"archive"}],"summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","warnings":[],"since":"2026-12-25T21:30:00.000Z","firstSeen":"2026-12-25T22:30:00.000Z","lastSeen":"2026-12-25T22:30:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":["region-refused"]}', 'TEAM/ARCHIVE
BUCKET
ARCHIVE
STORE
ARCHIVE
SYNCED=FALSE (RECONCILEERROR)
CREATE FAILED: REGION IS NOT SUPPORTED');
INSERT INTO public.failures VALUES ('f334a76ea0c1df15ffb807e4', 'lab', 'buckets.example.org', 'team', 'ongoing', '8ea44da4009568fd89cfc371', '2026-12-25T23:30:00.000Z', NULL, '2026-12-25T23:00:00.000Z f334a76ea0c1df15ffb807e4', '{"id":"f334a76ea0c1df15ffb807e4","api":"buckets.example.org","estate":"lab","namespace":"team","name":"backups","place":[{"kind":"Bucket","name":"backups"},{"kind":"Store","name":"backups"}],"summary":"Synced=False (ReconcileError)","message":"create failed: the quota of 3 stores is used up","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-25T23:00:00.000Z","lastSeen":"2026-12-25T23:30:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":[],"laterPackages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}]}', 'TEAM/BACKUPS
BUCKET
BACKUPS
STORE
BACKUPS
SYNCED=FALSE (RECONCILEERROR)
CREATE FAILED: THE QUOTA OF 3 STORES IS USED UP');
INSERT INTO public.failures VALUES ('be8b9f1f0bc6d77f266d8eb7', 'lab', 'buckets.example.org', 'team', 'ended', '9a94a0a0afee966572cdd919', '2026-12-25T23:00:00.000Z', 'user:default/mock', '2026-12-25T23:00:00.000Z be8b9f1f0bc6d77f266d8eb7', '{"id":"be8b9f1f0bc6d77f266d8eb7","api":"buckets.example.org","estate":"lab","namespace":"team","name":"trial","place":[{"kind":"Bucket","name":"trial"},{"kind":"Store","name":"trial"}],"summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-25T23:00:00.000Z","lastSeen":"2026-12-25T23:00:00.000Z","ongoing":false,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":["region-refused"]}', 'TEAM/TRIAL
BUCKET
TRIAL
STORE
TRIAL
SYNCED=FALSE (RECONCILEERROR)
CREATE FAILED: REGION IS NOT SUPPORTED');
INSERT INTO public.failures VALUES ('1db8a9db10b263aad8b8acaa', 'lab', 'buckets.example.org', 'team', 'ongoing', 'd386c8eba51acb3e9ac22355', '2026-12-26T00:00:00.000Z', NULL, '2026-12-26T00:00:00.000Z 1db8a9db10b263aad8b8acaa', '{"id":"1db8a9db10b263aad8b8acaa","api":"buckets.example.org","estate":"lab","namespace":"team","name":"archive","place":[{"kind":"Bucket","name":"archive"},{"kind":"Store","name":"archive"}],"summary":"Synced=False (ReconcileError)","message":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-26T00:00:00.000Z","lastSeen":"2026-12-26T00:00:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"defects":[]}', 'TEAM/ARCHIVE
BUCKET
ARCHIVE
STORE
ARCHIVE
SYNCED=FALSE (RECONCILEERROR)
SECRETS "VENDOR" IS FORBIDDEN: USER "SYSTEM:SERVICEACCOUNT:SYSTEM:PROVIDER" CANNOT GET RESOURCE "SECRETS" IN API GROUP "" IN THE NAMESPACE "SYSTEM"
');
INSERT INTO public.failures VALUES ('85c09ce8555dcbbaa35969bd', 'trial', 'buckets.example.org', 'team', 'ended', '8ea44da4009568fd89cfc371', '2026-12-27T01:20:00.000Z', NULL, '2026-12-26T00:00:00.000Z 85c09ce8555dcbbaa35969bd', '{"id":"85c09ce8555dcbbaa35969bd","api":"buckets.example.org","estate":"trial","namespace":"team","name":"backups","place":[{"kind":"Bucket","name":"backups"},{"kind":"Store","name":"backups"}],"summary":"Synced=False (ReconcileError)","message":"create failed: the quota of 3 stores is used up","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-26T00:00:00.000Z","lastSeen":"2026-12-26T00:00:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"defects":[]}', 'TEAM/BACKUPS
BUCKET
BACKUPS
STORE
BACKUPS
SYNCED=FALSE (RECONCILEERROR)
CREATE FAILED: THE QUOTA OF 3 STORES IS USED UP
');
INSERT INTO public.failures VALUES ('d69ff7e7867d900ea91efa46', 'lab', 'buckets.example.org', 'team', 'ongoing', 'd386c8eba51acb3e9ac22355', '2026-12-27T01:30:00.000Z', NULL, '2026-12-27T01:30:00.000Z d69ff7e7867d900ea91efa46', '{"id":"d69ff7e7867d900ea91efa46","api":"buckets.example.org","estate":"lab","namespace":"team","name":"exports","place":[{"kind":"Bucket","name":"exports"},{"kind":"Store","name":"exports"}],"summary":"Synced=False (ReconcileError)","message":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-27T01:30:00.000Z","lastSeen":"2026-12-27T01:30:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"defects":[]}', 'TEAM/EXPORTS
BUCKET
EXPORTS
STORE
EXPORTS
SYNCED=FALSE (RECONCILEERROR)
SECRETS "VENDOR" IS FORBIDDEN: USER "SYSTEM:SERVICEACCOUNT:SYSTEM:PROVIDER" CANNOT GET RESOURCE "SECRETS" IN API GROUP "" IN THE NAMESPACE "SYSTEM"
');
INSERT INTO public.first_readers VALUES ('narrowing:key-in-store', 'lab', '[{"subject":"Group auditors"}]');
INSERT INTO public.first_readers VALUES ('narrowing:key-in-store', 'airgap', '[]');
INSERT INTO public.first_readers VALUES ('narrowing:key-in-store', 'trial', '[]');
INSERT INTO public.instances VALUES ('7ab4e855cf91444b99784323', 'airgap', 'caches.example.org', 'team', 'silent', '1 airgap team pages 7ab4e855cf91444b99784323', '{"id":"7ab4e855cf91444b99784323","api":"caches.example.org","estate":"airgap","namespace":"team","name":"pages","createdAt":"2026-12-25T20:45:00.000Z","generation":1,"state":"silent","cause":0,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Cache","namespace":"team","name":"pages","state":"silent","summary":"No controller has written its status","since":"2026-12-25T20:45:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('d8a9a8c51dd68e64431c674e', 'airgap', 'buckets.example.org', 'team', 'failing', '0 airgap team archive d8a9a8c51dd68e64431c674e', '{"id":"d8a9a8c51dd68e64431c674e","api":"buckets.example.org","estate":"airgap","namespace":"team","name":"archive","createdAt":"2026-12-25T20:45:00.000Z","generation":1,"state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"archive","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-12-25T21:30:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"archive","state":"error","summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","since":"2026-12-25T21:30:00.000Z","errorSince":"2026-12-25T21:30:00.000Z"}],"observedDefects":["region-refused"],"requestDefects":["large-is-slow"]}');
INSERT INTO public.instances VALUES ('8b089131ec9a18aeadafc13c', 'lab', 'caches.example.org', 'team', 'healthy', '6 lab team pages 8b089131ec9a18aeadafc13c', '{"id":"8b089131ec9a18aeadafc13c","api":"caches.example.org","estate":"lab","namespace":"team","name":"pages","createdAt":"2026-09-27T12:00:00.000Z","generation":1,"state":"healthy","hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Cache","namespace":"team","name":"pages","state":"ready","summary":"Ready=True (Available)"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('89dfb02606d56b2f93fc7bf7', 'lab', 'buckets.example.org', 'team', 'healthy', '6 lab team logs 89dfb02606d56b2f93fc7bf7', '{"id":"89dfb02606d56b2f93fc7bf7","api":"buckets.example.org","estate":"lab","namespace":"team","name":"logs","createdAt":"2026-09-27T12:00:00.000Z","generation":1,"state":"healthy","hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"logs","state":"ready","summary":"Ready=True (Available)"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"logs","state":"ready","summary":"Ready=True (Available)"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('33ab3f4bc68af227c25a88fc', 'lab', 'buckets.example.org', 'team', 'failing', '0 lab team backups 33ab3f4bc68af227c25a88fc', '{"id":"33ab3f4bc68af227c25a88fc","api":"buckets.example.org","estate":"lab","namespace":"team","name":"backups","createdAt":"2026-09-27T12:00:00.000Z","generation":1,"state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"backups","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-09-27T12:00:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"backups","state":"error","summary":"Synced=False (ReconcileError)","message":"create failed: the quota of 3 stores is used up","since":"2026-09-27T12:00:00.000Z","errorSince":"2026-09-27T12:00:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('ee4721e9892686470bdf32ba', 'lab', 'buckets.example.org', 'team', 'failing', '0 lab team archive ee4721e9892686470bdf32ba', '{"id":"ee4721e9892686470bdf32ba","api":"buckets.example.org","estate":"lab","namespace":"team","name":"archive","createdAt":"2026-09-27T12:00:00.000Z","generation":1,"state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"archive","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-09-27T12:00:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"archive","state":"error","summary":"Synced=False (ReconcileError)","message":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","since":"2026-09-27T12:00:00.000Z","errorSince":"2026-09-27T12:00:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('2dec492cc8c8a4d2efedcd88', 'lab', 'buckets.example.org', 'team', 'failing', '0 lab team exports 2dec492cc8c8a4d2efedcd88', '{"id":"2dec492cc8c8a4d2efedcd88","api":"buckets.example.org","estate":"lab","namespace":"team","name":"exports","createdAt":"2026-09-27T12:00:00.000Z","generation":1,"state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"exports","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-09-27T12:00:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"exports","state":"error","summary":"Synced=False (ReconcileError)","message":"secrets \"vendor\" is forbidden: User \"system:serviceaccount:system:provider\" cannot get resource \"secrets\" in API group \"\" in the namespace \"system\"","since":"2026-09-27T12:00:00.000Z","errorSince":"2026-09-27T12:00:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('1b4bc8bb8c12b77a09326633', 'lab', 'buckets.example.org', 'team', 'healthy', '6 lab team media 1b4bc8bb8c12b77a09326633', '{"id":"1b4bc8bb8c12b77a09326633","api":"buckets.example.org","estate":"lab","namespace":"team","name":"media","createdAt":"2026-12-27T01:40:00.000Z","generation":1,"state":"healthy","hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"media","state":"ready","summary":"Ready=True (Available)"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"media","state":"ready","summary":"Ready=True (Available)"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.knex_migrations VALUES (1, '20261225000000_init.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (2, '20261225010000_desk.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (3, '20261225020000_access.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (4, '20261225030000_replicas.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (5, '20261226000000_requests.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (6, '20261229000000_owner_actions.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (7, '20261229020000_evidence_search.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (8, '20261229020001_review_readers.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (9, '20261229030000_keeping.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (10, '20261229050000_revisions.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations VALUES (11, '20270101000000_estate_heads.js', 2, '2026-12-26 00:00:00+00');
INSERT INTO public.knex_migrations_lock VALUES (1, 0);
INSERT INTO public.notices VALUES ('review narrowing:key-in-store', '{"state":"after 0 reviews, overdue","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('review defect:region-refused', '{"state":"after 0 reviews, overdue","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('verdict buckets.example.org lab', '{"state":"degraded","toldAt":[1798239600000,1798241400000]}');
INSERT INTO public.notices VALUES ('verdict buckets.example.org airgap', '{"state":"blocked","toldAt":[1798239600000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('verdict buckets.example.org trial', '{"state":"degraded","toldAt":[1798243200000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('verdict caches.example.org lab', '{"state":"blocked","toldAt":[1798239600000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('verdict caches.example.org airgap', '{"state":"blocked","toldAt":[1798239600000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('verdict caches.example.org trial', '{"state":"blocked","toldAt":[1798243200000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('incident 55804e9cc1c9dea5b1c68764 group:default/storage', '{"state":"since 2026-09-27T12:00:00.000Z","toldAt":[1798243200000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('proof criterion:TASK-1/2', '{"state":"41963c43f2584b3d42f8a3e5","toldAt":[1798241400000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('review narrowing:token-in-cache', '{"state":"after 0 reviews","toldAt":[1798243200000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('review defect:large-is-slow', '{"state":"after 0 reviews","toldAt":[1798239600000],"owners":["group:default/storage"]}');
INSERT INTO public.notices VALUES ('review defect:listing-lags', '{"state":"after 0 reviews","toldAt":[1798243200000],"owners":["group:default/storage"]}');
INSERT INTO public.owner_actions VALUES ('211083481c2dbff2245cea9c', '{"id":"211083481c2dbff2245cea9c","repository":"queues","item":"api:queues.example.org","type":"mark-unusable","apis":["queues.example.org"],"title":"Mark Queue unusable","author":"user:default/mock","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/6","number":6,"state":"open"},"host":{"checkedAt":"2026-12-27T01:59:00.000Z","etag":"W/\"12194b1836d6a3cac917ccc5698235b68aff1026cf57b9cd82b4d317bd23d863\""}}');
INSERT INTO public.proofs VALUES ('lab', 'c11174445f65a3a308583c5b', '{"ready":["Bucket","Store"],"present":[],"skipped":[],"vouched":[],"criterion":"c11174445f65a3a308583c5b","api":"buckets.example.org","estate":"lab","seenAt":"2026-12-25T23:30:00.000Z","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}]}');
INSERT INTO public.proofs VALUES ('trial', 'c11174445f65a3a308583c5b', '{"ready":["Bucket","Store"],"present":[],"skipped":[],"vouched":[],"criterion":"c11174445f65a3a308583c5b","api":"buckets.example.org","estate":"trial","seenAt":"2026-12-26T00:00:00.000Z","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}]}');
INSERT INTO public.purges VALUES ('589850ddd2f05a5f44513799', '{"isCompacted":true}');
INSERT INTO public.replicas VALUES ('84dd85af-8036-470e-91dd-1b61ce96c5e5', 1798336740000, '589850ddd2f05a5f44513799');
INSERT INTO public.repositories VALUES ('queues', '2501938d-8af4-420f-9036-9cae5ba12014', 'f798f701570dca12449d695228ed4784b89885f9', '{
"definitions":[
{"type":"crd","id":"queues.example.org","group":"example.org","kind":"Queue","plural":"queues","version":"v1","offersStatus":false,"schema":{"type":"object","properties":{"spec":{"type":"object"}}},"otherSchemas":{},"servedSchemas":{"v1":"09828b52bec19b2d403b6b5a"},"namespaced":true,"isLegacy":false,"location":{"repository":"queues","path":"queue.yaml","url":"http://git.example.org/acme/gitops/tree/main/queues/queue.yaml"}}
],
"compositions":[
],
"pins":[
],
"records":[
],
"registers":[
{"location":{"repository":"queues","path":"api-readiness.yaml","url":"http://git.example.org/acme/gitops/tree/main/queues/api-readiness.yaml"},"entries":{"apis":[{"kind":"Queue","owner":"group:default/storage"}],"defects":[],"narrowings":[],"proofs":[]},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4}}
],
"registerMistakes":[
],
"problems":[
],
"unreadKinds":[
],
"brokenRegisterWords":[
],
"setAside":[
],
"ownerClaims":[
],
"pinHistories":[
]
}', '[{"location":{"repository":"queues","path":"api-readiness.yaml","url":"http://git.example.org/acme/gitops/tree/main/queues/api-readiness.yaml"},"entries":{"apis":[{"kind":"Queue","owner":"group:default/storage"}],"defects":[],"narrowings":[],"proofs":[]},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4}}]', NULL, '2026-12-27T01:59:00.000Z', 1798336740000);
INSERT INTO public.repositories VALUES ('platform', '8aca4041-f3f2-4a87-a3d1-06f4d2b3f9e6', NULL, '{
"definitions":[
{"type":"xrd","id":"buckets.example.org","group":"example.org","kind":"Bucket","plural":"buckets","version":"v1","offersStatus":true,"description":"A place for files.","schema":{"type":"object","description":"A place for files.","properties":{"spec":{"type":"object","required":["sizeGb"],"properties":{"sizeGb":{"type":"integer","minimum":1}}}}},"otherSchemas":{},"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"},"namespaced":true,"isLegacy":false,"selection":{"version":"v1"},"location":{"repository":"platform","path":"apis.yaml"}},
{"type":"crd","id":"caches.example.org","group":"example.org","kind":"Cache","plural":"caches","version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"},"namespaced":true,"isLegacy":false,"location":{"repository":"platform","path":"apis.yaml"}},
{"type":"crd","id":"ledgers.example.org","group":"example.org","kind":"Ledger","plural":"ledgers","version":"v1","offersStatus":false,"schema":{"type":"object"},"otherSchemas":{},"servedSchemas":{"v1":"a2c799262a3ce3c19ef5cdd9"},"namespaced":true,"isLegacy":false,"location":{"repository":"platform","path":"apis.yaml"}}
],
"compositions":[
{"name":"bucket","composite":{"group":"example.org","kind":"Bucket"},"functions":["function-storage"],"composes":[],"isConditional":false,"version":"v1","labels":{},"location":{"repository":"platform","path":"apis.yaml"}}
],
"pins":[
{"repository":"platform","path":"apis.yaml","name":"function-storage","kind":"Function","image":"registry.example.org/function-storage:v1.1.0"}
],
"records":[
{"repository":"platform","path":"backlog/tasks/task-1.md","key":"platform:backlog/tasks/task-1.md","labels":["api:Bucket"],"references":[],"body":"## Description\n\nTeams want a Bucket in Zürich.\n\n## Acceptance Criteria\n\n- [x] #1 The API is installed\n- [ ] #2 One bucket is healthy\n\n## Implementation Notes\n\n2026-09-02 DECISION (AC1). The store keeps the key.","id":"TASK-1","type":"task","title":"Offer buckets","status":"In Progress","stage":"open","criteria":[{"number":1,"text":"The API is installed","done":true},{"number":2,"text":"One bucket is healthy","done":false}],"resumeSteps":[],"decisions":[{"date":"2026-09-02","criterion":1,"amendment":false,"summary":"The store keeps the key.","passage":"2026-09-02 DECISION (AC1). The store keeps the key."}],"claims":[],"cautions":[]},
{"repository":"platform","path":"backlog/tasks/task-2.md","key":"platform:backlog/tasks/task-2.md","labels":["api:Bucket"],"references":[],"body":"## Description\n\nDo not create a Bucket before the pin moves.","id":"TASK-2","type":"task","title":"Move the pin","status":"In Progress","stage":"open","criteria":[],"resumeSteps":[],"decisions":[],"claims":[],"cautions":[{"text":"Do not create a Bucket before the pin moves.","verb":"create","object":"a Bucket before the pin moves.","previous":"Description"}]},
{"repository":"platform","path":"decisions/0001-limit-buckets.md","key":"platform:decisions/0001-limit-buckets.md","labels":[],"references":[],"body":"# 1. Limit buckets\n\nDate: 2026-09-03\n\n## Status\n\nProposed\n\n## Decision\n\nEach team gets one Bucket.","id":"ADR-0001","title":"Limit buckets","status":"proposed","statusText":"Proposed","date":"2026-09-03","type":"decision","stage":"open","criteria":[],"resumeSteps":[],"decisions":[],"claims":[],"cautions":[]}
],
"registers":[
{"location":{"repository":"platform","path":"api-readiness.yaml"},"entries":{"apis":[{"kind":"Bucket","owner":"group:default/storage","packages":["function-storage"],"expects":["Store"],"graceMinutes":10},{"kind":"Cache","group":"example.org","owner":"group:default/storage","unusable":"Withdrawn until spring","controller":{"serviceAccount":"system/cache","verbs":["update"]}}],"defects":[{"id":"region-refused","title":"The vendor refuses the default region","apis":["Bucket"],"record":"TASK-1","date":"2026-09-01","reviewEveryDays":30,"vendor":"Example Cloud","evidence":"observed","upstream":{"status":"filed","url":"https://vendor.example.org/issues/1"},"explanation":"The region has to be named.","effect":"blocks","signature":"region is not supported","fixedIn":{"package":"function-storage","versions":[">=1.1.0"]}},{"id":"large-is-slow","title":"Large buckets are slow to list","apis":["Bucket.example.org"],"evidence":"inferred","effect":"notice","when":"self.spec.sizeGb > 100","fixedIn":{"package":"function-storage","affected":["<2.0.0"]}},{"id":"listing-lags","title":"New files are listed late","apis":["Bucket"],"effect":"notice","estates":["airgap"],"until":"2027-03-01","fixedIn":{"package":"function-storage","since":"v1.1.0"}}],"narrowings":[{"id":"key-in-store","title":"The store holds its own key","apis":["buckets.example.org"],"record":"TASK-1","date":"2026-09-02","reviewEveryDays":90,"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","status":"temporary","because":"region-refused","rejected":["Stop offering buckets."],"exposes":{"group":"cloud.example.org","resource":"stores"},"revisit":"When the vendor takes a reference."},{"id":"token-in-cache","title":"The cache holds its own token","apis":["Cache"],"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the cache can read the token.","exposes":{"group":"example.org","resource":"caches"}}],"proofs":[{"record":"TASK-1","criterion":2,"api":"Bucket"}],"links":[{"record":"TASK-1","api":"Cache","linked":false}],"cautions":[{"record":"TASK-2","quote":"before the pin moves","settled":true}],"health":[{"apiVersion":"lights.example.org/v1","kind":"Beacon","current":"status.lamp == 1","failed":"status.lamp == 2","inProgress":"has(status.warmingSince)"}],"setAside":["Ledger"],"owners":{"@acme/storage":"group:default/storage"}},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4,"apis.0.packages":5,"apis.0.packages.0":5,"apis.0.expects":6,"apis.0.expects.0":6,"apis.0.graceMinutes":7,"apis.1":8,"apis.1.kind":8,"apis.1.group":9,"apis.1.owner":10,"apis.1.unusable":11,"apis.1.controller":12,"apis.1.controller.serviceAccount":12,"apis.1.controller.verbs":12,"apis.1.controller.verbs.0":12,"defects":13,"defects.0":14,"defects.0.id":14,"defects.0.title":15,"defects.0.apis":16,"defects.0.apis.0":16,"defects.0.effect":17,"defects.0.explanation":18,"defects.0.signature":19,"defects.0.fixedIn":20,"defects.0.fixedIn.package":20,"defects.0.fixedIn.versions":20,"defects.0.fixedIn.versions.0":20,"defects.0.evidence":21,"defects.0.upstream":22,"defects.0.upstream.status":22,"defects.0.upstream.url":22,"defects.0.vendor":23,"defects.0.record":24,"defects.0.date":25,"defects.0.reviewEveryDays":26,"defects.1":27,"defects.1.id":27,"defects.1.title":28,"defects.1.apis":29,"defects.1.apis.0":29,"defects.1.effect":30,"defects.1.when":31,"defects.1.fixedIn":32,"defects.1.fixedIn.package":32,"defects.1.fixedIn.affected":32,"defects.1.fixedIn.affected.0":32,"defects.1.evidence":33,"defects.2":34,"defects.2.id":34,"defects.2.title":35,"defects.2.apis":36,"defects.2.apis.0":36,"defects.2.effect":37,"defects.2.estates":38,"defects.2.estates.0":38,"defects.2.until":39,"defects.2.fixedIn":40,"defects.2.fixedIn.package":40,"defects.2.fixedIn.since":40,"narrowings":41,"narrowings.0":42,"narrowings.0.id":42,"narrowings.0.title":43,"narrowings.0.apis":44,"narrowings.0.apis.0":44,"narrowings.0.rule":45,"narrowings.0.summary":46,"narrowings.0.status":47,"narrowings.0.because":48,"narrowings.0.rejected":49,"narrowings.0.rejected.0":49,"narrowings.0.revisit":50,"narrowings.0.record":51,"narrowings.0.date":52,"narrowings.0.exposes":53,"narrowings.0.exposes.group":53,"narrowings.0.exposes.resource":53,"narrowings.0.reviewEveryDays":54,"narrowings.1":55,"narrowings.1.id":55,"narrowings.1.title":56,"narrowings.1.apis":57,"narrowings.1.apis.0":57,"narrowings.1.rule":58,"narrowings.1.summary":59,"narrowings.1.exposes":60,"narrowings.1.exposes.group":60,"narrowings.1.exposes.resource":60,"proofs":61,"proofs.0":62,"proofs.0.record":62,"proofs.0.criterion":62,"proofs.0.api":62,"links":63,"links.0":64,"links.0.record":64,"links.0.api":64,"links.0.linked":64,"cautions":65,"cautions.0":66,"cautions.0.record":66,"cautions.0.quote":66,"cautions.0.settled":66,"health":67,"health.0":68,"health.0.apiVersion":68,"health.0.kind":69,"health.0.current":70,"health.0.failed":71,"health.0.inProgress":72,"owners":73,"owners.@acme/storage":74,"setAside":75,"setAside.0":75}}
],
"registerMistakes":[
],
"problems":[
],
"unreadKinds":[
],
"brokenRegisterWords":[
],
"setAside":[
],
"ownerClaims":[
],
"pinHistories":[
{"pin":{"repository":"platform","path":"apis.yaml","kind":"Function","name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"},"changes":[],"unknown":{"reason":"the folder is not a Git checkout","remedy":"read the repository from a full clone, with its .git folder."}}
]
}', '[{"location":{"repository":"platform","path":"api-readiness.yaml"},"entries":{"apis":[{"kind":"Bucket","owner":"group:default/storage","packages":["function-storage"],"expects":["Store"],"graceMinutes":10},{"kind":"Cache","group":"example.org","owner":"group:default/storage","unusable":"Withdrawn until spring","controller":{"serviceAccount":"system/cache","verbs":["update"]}}],"defects":[{"id":"region-refused","title":"The vendor refuses the default region","apis":["Bucket"],"record":"TASK-1","date":"2026-09-01","reviewEveryDays":30,"vendor":"Example Cloud","evidence":"observed","upstream":{"status":"filed","url":"https://vendor.example.org/issues/1"},"explanation":"The region has to be named.","effect":"blocks","signature":"region is not supported","fixedIn":{"package":"function-storage","versions":[">=1.1.0"]}},{"id":"large-is-slow","title":"Large buckets are slow to list","apis":["Bucket.example.org"],"evidence":"inferred","effect":"notice","when":"self.spec.sizeGb > 100","fixedIn":{"package":"function-storage","affected":["<2.0.0"]}},{"id":"listing-lags","title":"New files are listed late","apis":["Bucket"],"effect":"notice","estates":["airgap"],"until":"2027-03-01","fixedIn":{"package":"function-storage","since":"v1.1.0"}}],"narrowings":[{"id":"key-in-store","title":"The store holds its own key","apis":["buckets.example.org"],"record":"TASK-1","date":"2026-09-02","reviewEveryDays":90,"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","status":"temporary","because":"region-refused","rejected":["Stop offering buckets."],"exposes":{"group":"cloud.example.org","resource":"stores"},"revisit":"When the vendor takes a reference."},{"id":"token-in-cache","title":"The cache holds its own token","apis":["Cache"],"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the cache can read the token.","exposes":{"group":"example.org","resource":"caches"}}],"proofs":[{"record":"TASK-1","criterion":2,"api":"Bucket"}],"links":[{"record":"TASK-1","api":"Cache","linked":false}],"cautions":[{"record":"TASK-2","quote":"before the pin moves","settled":true}],"health":[{"apiVersion":"lights.example.org/v1","kind":"Beacon","current":"status.lamp == 1","failed":"status.lamp == 2","inProgress":"has(status.warmingSince)"}],"setAside":["Ledger"],"owners":{"@acme/storage":"group:default/storage"}},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4,"apis.0.packages":5,"apis.0.packages.0":5,"apis.0.expects":6,"apis.0.expects.0":6,"apis.0.graceMinutes":7,"apis.1":8,"apis.1.kind":8,"apis.1.group":9,"apis.1.owner":10,"apis.1.unusable":11,"apis.1.controller":12,"apis.1.controller.serviceAccount":12,"apis.1.controller.verbs":12,"apis.1.controller.verbs.0":12,"defects":13,"defects.0":14,"defects.0.id":14,"defects.0.title":15,"defects.0.apis":16,"defects.0.apis.0":16,"defects.0.effect":17,"defects.0.explanation":18,"defects.0.signature":19,"defects.0.fixedIn":20,"defects.0.fixedIn.package":20,"defects.0.fixedIn.versions":20,"defects.0.fixedIn.versions.0":20,"defects.0.evidence":21,"defects.0.upstream":22,"defects.0.upstream.status":22,"defects.0.upstream.url":22,"defects.0.vendor":23,"defects.0.record":24,"defects.0.date":25,"defects.0.reviewEveryDays":26,"defects.1":27,"defects.1.id":27,"defects.1.title":28,"defects.1.apis":29,"defects.1.apis.0":29,"defects.1.effect":30,"defects.1.when":31,"defects.1.fixedIn":32,"defects.1.fixedIn.package":32,"defects.1.fixedIn.affected":32,"defects.1.fixedIn.affected.0":32,"defects.1.evidence":33,"defects.2":34,"defects.2.id":34,"defects.2.title":35,"defects.2.apis":36,"defects.2.apis.0":36,"defects.2.effect":37,"defects.2.estates":38,"defects.2.estates.0":38,"defects.2.until":39,"defects.2.fixedIn":40,"defects.2.fixedIn.package":40,"defects.2.fixedIn.since":40,"narrowings":41,"narrowings.0":42,"narrowings.0.id":42,"narrowings.0.title":43,"narrowings.0.apis":44,"narrowings.0.apis.0":44,"narrowings.0.rule":45,"narrowings.0.summary":46,"narrowings.0.status":47,"narrowings.0.because":48,"narrowings.0.rejected":49,"narrowings.0.rejected.0":49,"narrowings.0.revisit":50,"narrowings.0.record":51,"narrowings.0.date":52,"narrowings.0.exposes":53,"narrowings.0.exposes.group":53,"narrowings.0.exposes.resource":53,"narrowings.0.reviewEveryDays":54,"narrowings.1":55,"narrowings.1.id":55,"narrowings.1.title":56,"narrowings.1.apis":57,"narrowings.1.apis.0":57,"narrowings.1.rule":58,"narrowings.1.summary":59,"narrowings.1.exposes":60,"narrowings.1.exposes.group":60,"narrowings.1.exposes.resource":60,"proofs":61,"proofs.0":62,"proofs.0.record":62,"proofs.0.criterion":62,"proofs.0.api":62,"links":63,"links.0":64,"links.0.record":64,"links.0.api":64,"links.0.linked":64,"cautions":65,"cautions.0":66,"cautions.0.record":66,"cautions.0.quote":66,"cautions.0.settled":66,"health":67,"health.0":68,"health.0.apiVersion":68,"health.0.kind":69,"health.0.current":70,"health.0.failed":71,"health.0.inProgress":72,"owners":73,"owners.@acme/storage":74,"setAside":75,"setAside.0":75}}]', NULL, '2026-12-27T01:59:00.000Z', 1798336740000);
INSERT INTO public.requests VALUES ('b65a089c-ce23-4f84-9b9e-c6e395228f9d', 'user:default/mock', '873adc6fc73fc43c226a70e1', '2026-12-27T01:30:00.000Z', true, '{"id":"b65a089c-ce23-4f84-9b9e-c6e395228f9d","requester":"user:default/mock","operation":"create","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"notes","file":"lab/team/bucket-notes.yaml","requestedAt":"2026-12-27T01:30:00.000Z"}');
INSERT INTO public.requests VALUES ('c2320b0a2772af95a699fd67', 'user:default/mock', 'f38703625a1beaa08e863510', '2026-12-27T01:30:00.000Z', false, '{"id":"c2320b0a2772af95a699fd67","requester":"user:default/mock","operation":"create","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"media","file":"lab/team/bucket-media.yaml","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/3","number":3,"state":"merged","mergedAt":"2026-12-27T01:35:00.000Z"},"host":{"checkedAt":"2026-12-27T01:35:00.000Z","etag":"W/\"a23ebb201a757f606ae277d1de706eef723e24a57be2e386f774534ae8d8e712\"","mergeCommit":"5083e51396e6926c039b74bbe6779c6eed574abc"},"kustomizations":[],"arrivedAt":"2026-12-27T01:45:00.000Z","told":["ready"]}');
INSERT INTO public.requests VALUES ('d1cd1f94f14f3dfa1906ae3f', 'user:default/mock', 'd6a05678b09b9a918ec98147', '2026-12-27T01:30:00.000Z', true, '{"id":"d1cd1f94f14f3dfa1906ae3f","requester":"user:default/mock","operation":"edit","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"logs","file":"lab/team/bucket-logs.yaml","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/5","number":5,"state":"open"},"before":{"id":"89dfb02606d56b2f93fc7bf7","generation":1},"host":{"checkedAt":"2026-12-27T01:59:00.000Z","etag":"W/\"0f89c1bfc5003a9e6f7fb2b5c5af1e1f71e720053b9045c2e29c34ee7d6e2a74\""}}');
INSERT INTO public.requests VALUES ('5aa80394b4313e7d569cdd86', 'user:default/mock', '985395f4dcf0647e2f221894', '2026-12-27T01:30:00.000Z', true, '{"id":"5aa80394b4313e7d569cdd86","requester":"user:default/mock","operation":"create","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"photos","file":"lab/team/bucket-photos.yaml","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/1","number":1,"state":"open"},"host":{"checkedAt":"2026-12-27T01:59:00.000Z","etag":"W/\"6c83f40c0ae91d71b1bc886c4912173cb5a3e9f618ccc6310ed4a8dea6bebd5a\""}}');
INSERT INTO public.requests VALUES ('a6165c31b964c4669c77485e', 'user:default/mock', 'a57231d5658fa4873f95be3a', '2026-12-27T01:30:00.000Z', false, '{"id":"a6165c31b964c4669c77485e","requester":"user:default/mock","operation":"create","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"drafts","file":"lab/team/bucket-drafts.yaml","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/2","number":2,"state":"closed"},"host":{"checkedAt":"2026-12-27T01:35:00.000Z","etag":"W/\"38d5bd64b1070c238219bf44fcec57bfe38a95a7914305a0abbf5a0070a75128\""}}');
INSERT INTO public.requests VALUES ('2fd3a6d0da3ca75113b02462', 'user:default/mock', 'f42e0ab12a5381b4f323a66b', '2026-12-27T01:30:00.000Z', true, '{"id":"2fd3a6d0da3ca75113b02462","requester":"user:default/mock","operation":"create","api":"buckets.example.org","estate":"lab","kind":"Bucket","namespace":"team","name":"videos","file":"lab/team/bucket-videos.yaml","requestedAt":"2026-12-27T01:30:00.000Z","pullRequest":{"url":"http://git.example.org/changes/4","number":4,"state":"merged","mergedAt":"2026-12-27T01:35:00.000Z"},"host":{"checkedAt":"2026-12-27T01:35:00.000Z","etag":"W/\"75df4c9d24c3f4739a0deb47cafa4d594a244f6c1e40546d0955ea515b120225\"","mergeCommit":"f798f701570dca12449d695228ed4784b89885f9"},"kustomizations":[]}');
INSERT INTO public.reviews VALUES (1, '{"subject":"narrowing:key-in-store","contentHash":"18b7bc37c497b55c90a88ebe","outcome":"changes-requested","comment":"Who can read it?","author":"user:default/mock","at":"2026-12-25T23:30:01.000Z","content":{"title":"The store holds its own key","rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","because":"The vendor refuses the default region","defectStatus":"filed","rejected":"- Stop offering buckets.","exposes":"stores.cloud.example.org","status":"temporary","revisit":"When the vendor takes a reference.","date":"2026-09-02","reviewEveryDays":"90","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}', NULL, 0);
INSERT INTO public.reviews VALUES (2, '{"subject":"narrowing:key-in-store","contentHash":"18b7bc37c497b55c90a88ebe","outcome":"endorsed","comment":"Fine for Zürich, and for now.","author":"user:default/mock","at":"2026-12-25T23:30:02.000Z","content":{"title":"The store holds its own key","rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","because":"The vendor refuses the default region","defectStatus":"filed","rejected":"- Stop offering buckets.","exposes":"stores.cloud.example.org","status":"temporary","revisit":"When the vendor takes a reference.","date":"2026-09-02","reviewEveryDays":"90","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}', NULL, 0);
INSERT INTO public.reviews VALUES (3, '{"subject":"defect:region-refused","contentHash":"136d63511a9d11c9c477cf54","outcome":"endorsed","author":"user:default/mock","at":"2026-12-25T23:30:03.000Z","content":{"title":"The vendor refuses the default region","explanation":"The region has to be named.","vendor":"Example Cloud","effect":"blocks","evidence":"observed","signature":"region is not supported","fixedIn":"function-storage\n- >=1.1.0","upstream":"filed https://vendor.example.org/issues/1","date":"2026-09-01","reviewEveryDays":"30","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}', NULL, 0);
INSERT INTO public.reviews VALUES (4, '{"subject":"decision:ADR-0001","contentHash":"999f309f32ee44b29d05548b","outcome":"endorsed","comment":"One is enough.","author":"user:default/mock","at":"2026-12-25T23:30:04.000Z","content":{"title":"Limit buckets","date":"2026-09-03","body":"# 1. Limit buckets\n\nDate: 2026-09-03\n\n## Status\n\nProposed\n\n## Decision\n\nEach team gets one Bucket."}}', NULL, 0);
INSERT INTO public.reviews VALUES (5, '{"subject":"narrowing:token-in-cache","contentHash":"d82f9b78fd97bd1a2cd0ac7a","outcome":"endorsed","comment":"Only its controller reads it.","author":"user:default/mock","at":"2026-12-27T01:30:00.000Z","content":{"title":"The cache holds its own token","rule":"Only a Secret may hold a credential.","summary":"Whoever can read the cache can read the token.","exposes":"caches.example.org","apis":"Cache"},"readers":{"lab":[{"subject":"ServiceAccount system/cache"}],"airgap":[{"subject":"ServiceAccount system/cache"}]},"readersHash":"d542d2ed04bad981b46d6e82"}', '45ab3728b68e7a04ce5bb7c3', 0);
INSERT INTO public.revisions VALUES ('repositories', '13671ca2-bca4-4799-a520-236a21a632fc', NULL);
INSERT INTO public.revisions VALUES ('estate trial', 'd119a7bf-7c60-466a-aba3-bc5bd7282dbf', '2026-12-26T00:00:00.000Z');
INSERT INTO public.revisions VALUES ('failures', 'd956a49d-b4aa-4644-8bf1-da1b31baeb07', NULL);
INSERT INTO public.revisions VALUES ('reviews', '8c7959c5-4fe3-43a8-af58-2a4b8138869a', NULL);
INSERT INTO public.revisions VALUES ('estate lab', '5bc3be79-7f40-4914-861e-f6e702f9d4fe', '2026-12-27T01:59:00.000Z');
INSERT INTO public.revisions VALUES ('estate airgap', '0a5c2c5c-0a2e-4b71-ae7d-5fd766ac6514', '2026-12-27T01:59:00.000Z');
INSERT INTO public.revisions VALUES ('requests', '77d84c97-c058-4ab4-a5e0-096259e73df5', NULL);
INSERT INTO public.revisions VALUES ('owner actions', '325a6e77-dcc6-4be8-9cdd-6c2c9f837031', NULL);
INSERT INTO public.spans VALUES (1, 'd6ed31eac3963ea134d796a4', 'lab', 'buckets.example.org', '2026-12-25T23:30:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-25T23:00:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (5, 'd4b6bd430636257320acc65e', 'lab', 'buckets.example.org', '2026-12-26T00:00:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-25T23:30:00.000Z","verdict":"degraded","reason":"1 of 2 instances is failing.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[{"name":"function-storage","from":"registry.example.org/function-storage:v1.0.0","to":"registry.example.org/function-storage:v1.1.0"}]}');
INSERT INTO public.spans VALUES (2, '9dde4b9af42c9bd9404116d1', 'lab', 'caches.example.org', '2026-12-26T00:00:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-25T23:00:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (10, '7283c7b3cd123405dd094dce', 'lab', 'buckets.example.org', '2026-12-26T00:00:00.001Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-26T00:00:00.000Z","verdict":"degraded","reason":"3 of 4 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (11, '89e5fcd21f39c8453caddc55', 'lab', 'queues.example.org', '2026-12-26T00:00:00.001Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-26T00:00:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (12, 'd709a92d35878d0d2800a679', 'lab', 'caches.example.org', '2026-12-27T01:20:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-26T00:00:00.000Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (13, '271fc826308f330761360253', 'lab', 'buckets.example.org', '2026-12-27T01:20:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-26T00:00:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (14, 'f60b8b8c0e047670ec15b99f', 'lab', 'queues.example.org', '2026-12-27T01:20:00.000Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-26T00:00:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (7, 'd9310f52b29a044786788b94', 'trial', 'buckets.example.org', '2026-12-26T00:00:00.001Z', '{"api":"buckets.example.org","estate":"trial","from":"2026-12-26T00:00:00.000Z","verdict":"degraded","reason":"1 of 2 instances is failing.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (8, 'beb35660a0bbabcc0a44bf94', 'trial', 'caches.example.org', '2026-12-26T00:00:00.001Z', '{"api":"caches.example.org","estate":"trial","from":"2026-12-26T00:00:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (3, '8e7ba9fadf19ac98a411db6c', 'airgap', 'buckets.example.org', '2026-12-26T00:00:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-25T22:30:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (4, '8e791c60fef17b5986cdb09e', 'airgap', 'caches.example.org', '2026-12-26T00:00:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-25T22:30:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (6, 'c7f086eeed92d75ea5af13c6', 'airgap', 'queues.example.org', '2026-12-26T00:00:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-25T22:30:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (21, '3cdc5ec60a9166502493a79a', 'airgap', 'buckets.example.org', '2026-12-27T01:20:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-26T00:00:00.000Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (15, 'a4af3fefe3583b5fe00da6e8', 'lab', 'buckets.example.org', '2026-12-27T01:20:00.001Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:20:00.000Z","verdict":"degraded","reason":"3 of 4 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (16, '1d83b10e374aa5b63cf5dbc6', 'lab', 'caches.example.org', '2026-12-27T01:20:00.001Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:20:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (17, '8f62c33c2696eee08fb73d96', 'lab', 'queues.example.org', '2026-12-27T01:20:00.001Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:20:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (9, 'cb30cfa5e3125e798b4a0b74', 'trial', 'queues.example.org', '2026-12-26T00:00:00.001Z', '{"api":"queues.example.org","estate":"trial","from":"2026-12-26T00:00:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (18, 'b0d82307a6888148cf8c33e9', 'trial', 'buckets.example.org', NULL, '{"api":"buckets.example.org","estate":"trial","from":"2026-12-26T00:00:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (19, 'fcb27546ca9f87b0edcf9581', 'trial', 'caches.example.org', NULL, '{"api":"caches.example.org","estate":"trial","from":"2026-12-26T00:00:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (20, '89f446666770544a678a73c0', 'trial', 'queues.example.org', NULL, '{"api":"queues.example.org","estate":"trial","from":"2026-12-26T00:00:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (33, 'ba08732588bde30aa0e888b5', 'lab', 'buckets.example.org', '2026-12-27T01:30:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (34, 'a3a6310c31e58753f8440420', 'lab', 'caches.example.org', '2026-12-27T01:30:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (35, '0dfdc5d61996ace5e891c1ca', 'lab', 'queues.example.org', '2026-12-27T01:30:00.000Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (36, '491e3b10fee14748db60a3d6', 'lab', 'buckets.example.org', '2026-12-27T01:30:00.001Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:30:00.000Z","verdict":"degraded","reason":"3 of 4 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (37, 'a6fbbec2616bf4cc1b8f38fe', 'lab', 'caches.example.org', '2026-12-27T01:30:00.001Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:30:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (38, '63cf7695c6493ac4ee901ac6', 'lab', 'queues.example.org', '2026-12-27T01:30:00.001Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:30:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (63, '4bcfd5797965812ee53ff5a3', 'lab', 'buckets.example.org', '2026-12-27T01:59:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (64, '3e01a414caf2ee42ccd0a65e', 'lab', 'caches.example.org', '2026-12-27T01:59:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (65, '4f043698051df150a087e466', 'lab', 'queues.example.org', '2026-12-27T01:59:00.000Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (66, '442afc2626adc8b1b9bdc336', 'lab', 'buckets.example.org', NULL, '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:59:00.000Z","verdict":"degraded","reason":"3 of 5 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (67, '83cd5510e5b63648ad2bffa6', 'lab', 'caches.example.org', NULL, '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:59:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (68, 'ed258bea0bea5e8bac54d2df', 'lab', 'queues.example.org', NULL, '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:59:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (22, 'df354834a1803e8ff6b48719', 'airgap', 'caches.example.org', '2026-12-27T01:20:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-26T00:00:00.000Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (23, '64d005bc433ddef598bfdee5', 'airgap', 'queues.example.org', '2026-12-27T01:20:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-26T00:00:00.000Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (24, '93f6c837e633618a99cb55cc', 'airgap', 'buckets.example.org', '2026-12-27T01:20:00.001Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:20:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (25, '315fec6e101bb6a4ca11df1b', 'airgap', 'caches.example.org', '2026-12-27T01:20:00.001Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:20:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (26, '9c27b8d08201728cc7f88066', 'airgap', 'queues.example.org', '2026-12-27T01:20:00.001Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:20:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (27, '14362a174746ebe3b5c530c1', 'airgap', 'buckets.example.org', '2026-12-27T01:30:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (28, '2cdccdebeedd93c0c455d2a6', 'airgap', 'caches.example.org', '2026-12-27T01:30:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (29, '2dcd8cf688677a28f69cf654', 'airgap', 'queues.example.org', '2026-12-27T01:30:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:20:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (30, '126ece027f4e12cfba91aa35', 'airgap', 'buckets.example.org', '2026-12-27T01:30:00.001Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:30:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (31, '488e8fd0a9e2931c0e87fbc8', 'airgap', 'caches.example.org', '2026-12-27T01:30:00.001Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:30:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (32, '9ca01a7aeeef1d4afb764d03', 'airgap', 'queues.example.org', '2026-12-27T01:30:00.001Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:30:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (39, '9b918e91df56fa1d911521b2', 'airgap', 'buckets.example.org', '2026-12-27T01:35:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (40, '4690b856d3b02d8235468e58', 'airgap', 'caches.example.org', '2026-12-27T01:35:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (41, '71597b702be3271b81d56cb2', 'airgap', 'queues.example.org', '2026-12-27T01:35:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (45, '9733311560bb1444841056e8', 'lab', 'buckets.example.org', '2026-12-27T01:35:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (46, 'db4ca1a83d5d76690ebb8639', 'lab', 'caches.example.org', '2026-12-27T01:35:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (47, 'b067c8d824aacca4da915954', 'lab', 'queues.example.org', '2026-12-27T01:35:00.000Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:30:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (42, '175711dc0c84df834e5c1f31', 'airgap', 'buckets.example.org', '2026-12-27T01:35:00.001Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:35:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (43, 'cf6fb9de039821f6a6b3d6dc', 'airgap', 'caches.example.org', '2026-12-27T01:35:00.001Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:35:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (44, '162befbc92b945fa91ac0161', 'airgap', 'queues.example.org', '2026-12-27T01:35:00.001Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:35:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (48, '526498dd8d6f19f79d9c18a3', 'lab', 'buckets.example.org', '2026-12-27T01:35:00.001Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:35:00.000Z","verdict":"degraded","reason":"3 of 4 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (49, '017fd46dfb511aa4095d581f', 'lab', 'caches.example.org', '2026-12-27T01:35:00.001Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:35:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (50, 'a4c7c9f73f51e61007fa2825', 'lab', 'queues.example.org', '2026-12-27T01:35:00.001Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:35:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (57, 'f66de80252a8d68da1c7806e', 'lab', 'buckets.example.org', '2026-12-27T01:45:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (58, '96a40c7603acef0cbad82aad', 'lab', 'caches.example.org', '2026-12-27T01:45:00.000Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (59, '80616127e91a5bab6a38c072', 'lab', 'queues.example.org', '2026-12-27T01:45:00.000Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (60, '16ade54dfc7160cc4a0202a3', 'lab', 'buckets.example.org', '2026-12-27T01:45:00.001Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-27T01:45:00.000Z","verdict":"degraded","reason":"3 of 5 instances are failing. For 2 of them: kubernetes RBAC denies a controller something that it needs.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (61, '03f60a4849253078447dcf8b', 'lab', 'caches.example.org', '2026-12-27T01:45:00.001Z', '{"api":"caches.example.org","estate":"lab","from":"2026-12-27T01:45:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (62, '38018c51053468d58615efd1', 'lab', 'queues.example.org', '2026-12-27T01:45:00.001Z', '{"api":"queues.example.org","estate":"lab","from":"2026-12-27T01:45:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (69, 'c74673cde0fa05d686f3805d', 'airgap', 'buckets.example.org', '2026-12-27T01:59:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (70, '08a0d84693d0fb5ef06be273', 'airgap', 'caches.example.org', '2026-12-27T01:59:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (71, '8b413c194de256b6afb663ee', 'airgap', 'queues.example.org', '2026-12-27T01:59:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:45:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (72, '5f2170e9bd81460d7fce299e', 'airgap', 'buckets.example.org', NULL, '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:59:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (73, '154bc33cf86c626a3f8776e4', 'airgap', 'caches.example.org', NULL, '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:59:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (74, '0e085b5e774aa44965e510be', 'airgap', 'queues.example.org', NULL, '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:59:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (51, 'e72e8be56ee6298537e8b5d4', 'airgap', 'buckets.example.org', '2026-12-27T01:45:00.000Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (52, '1dd1e5b4713c62ea33c725b0', 'airgap', 'caches.example.org', '2026-12-27T01:45:00.000Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (53, 'a9b623bca1abffebd71fa899', 'airgap', 'queues.example.org', '2026-12-27T01:45:00.000Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:35:00.001Z","verdict":"unknown","reason":"No backend was reading this estate.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (54, 'c0e1b112a7e3ac4a8328fef4', 'airgap', 'buckets.example.org', '2026-12-27T01:45:00.001Z', '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-27T01:45:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (55, 'da9c94d895dde724822e343b', 'airgap', 'caches.example.org', '2026-12-27T01:45:00.001Z', '{"api":"caches.example.org","estate":"airgap","from":"2026-12-27T01:45:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (56, 'ceca0d847a2ea5629131998c', 'airgap', 'queues.example.org', '2026-12-27T01:45:00.001Z', '{"api":"queues.example.org","estate":"airgap","from":"2026-12-27T01:45:00.000Z","verdict":"not-installed","reason":"It is not installed on this estate.","packages":[],"packageChanges":[]}');
SELECT pg_catalog.setval('public.knex_migrations_id_seq', 11, true);
SELECT pg_catalog.setval('public.knex_migrations_lock_index_seq', 1, true);
SELECT pg_catalog.setval('public.reviews_id_seq', 5, true);
SELECT pg_catalog.setval('public.spans_id_seq', 74, true);
ALTER TABLE ONLY public.departed_estates
    ADD CONSTRAINT departed_estates_pkey PRIMARY KEY (estate);
ALTER TABLE ONLY public.dropped_failures
    ADD CONSTRAINT dropped_failures_pkey PRIMARY KEY (estate, api, namespace);
ALTER TABLE ONLY public.estate_access
    ADD CONSTRAINT estate_access_pkey PRIMARY KEY (estate);
ALTER TABLE ONLY public.estates
    ADD CONSTRAINT estates_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.first_readers
    ADD CONSTRAINT first_readers_pkey PRIMARY KEY (subject, estate);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.knex_migrations_lock
    ADD CONSTRAINT knex_migrations_lock_pkey PRIMARY KEY (index);
ALTER TABLE ONLY public.knex_migrations
    ADD CONSTRAINT knex_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.owner_actions
    ADD CONSTRAINT owner_actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.proofs
    ADD CONSTRAINT proofs_pkey PRIMARY KEY (estate, criterion);
ALTER TABLE ONLY public.purges
    ADD CONSTRAINT purges_pkey PRIMARY KEY (rules);
ALTER TABLE ONLY public.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_key_idx UNIQUE (key);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_key_unique UNIQUE (key);
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_pkey PRIMARY KEY (id);
CREATE INDEX failures_estate_state_idx ON public.failures USING btree (estate, state);
CREATE INDEX failures_sort_key_idx ON public.failures USING btree (sort_key);
CREATE INDEX instances_api_sort_key_idx ON public.instances USING btree (api, sort_key);
CREATE INDEX instances_estate_idx ON public.instances USING btree (estate);
CREATE INDEX instances_sort_key_idx ON public.instances USING btree (sort_key);
CREATE INDEX requests_is_followed_idx ON public.requests USING btree (is_followed);
CREATE INDEX requests_requester_idx ON public.requests USING btree (requester, requested_at);
CREATE INDEX requests_target_idx ON public.requests USING btree (target);
CREATE INDEX spans_api_idx ON public.spans USING btree (api);
CREATE INDEX spans_estate_api_until_idx ON public.spans USING btree (estate, api, until);
