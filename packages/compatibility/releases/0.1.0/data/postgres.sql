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
    body text NOT NULL
);
COMMENT ON TABLE public.failures IS 'Each distinct error, kept after its object is gone';
COMMENT ON COLUMN public.failures.namespace IS 'Empty if it has none';
COMMENT ON COLUMN public.failures.state IS 'ongoing or ended';
COMMENT ON COLUMN public.failures.likeness IS 'Equal for one error of many objects';
COMMENT ON COLUMN public.failures.last_seen IS 'ISO time';
COMMENT ON COLUMN public.failures.body IS 'JSON';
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
CREATE TABLE public.proofs (
    estate text NOT NULL,
    criterion text NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.proofs IS 'Healthy instances that met an open criterion';
COMMENT ON COLUMN public.proofs.body IS 'JSON';
CREATE TABLE public.replicas (
    id text NOT NULL,
    seen_at bigint NOT NULL
);
COMMENT ON TABLE public.replicas IS 'The backend processes that share the estates';
COMMENT ON COLUMN public.replicas.seen_at IS 'Unix milliseconds';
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
CREATE TABLE public.reviews (
    id integer NOT NULL,
    body text NOT NULL
);
COMMENT ON TABLE public.reviews IS 'Reviews by owners. Rows are only ever added';
COMMENT ON COLUMN public.reviews.body IS 'JSON';
CREATE SEQUENCE public.reviews_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.reviews_id_seq OWNED BY public.reviews.id;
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
INSERT INTO public.estate_access VALUES ('airgap', '[{"type":"role","name":"cache","rules":[{"verbs":["get","list","watch","update"],"groups":["example.org"],"resources":["caches"],"names":[],"paths":[]}]},{"type":"binding","name":"cache","role":{"kind":"ClusterRole","name":"cache"},"subjects":[{"kind":"ServiceAccount","namespace":"system","name":"cache"}]}]');
INSERT INTO public.estate_access VALUES ('lab', '[{"type":"role","name":"cache","rules":[{"verbs":["get","list","watch","update"],"groups":["example.org"],"resources":["caches","caches/status"],"names":[],"paths":[]}]},{"type":"binding","name":"cache","role":{"kind":"ClusterRole","name":"cache"},"subjects":[{"kind":"ServiceAccount","name":"cache","namespace":"system"}]}]');
INSERT INTO public.estates VALUES ('lab', 'a8d14ad9-e040-4722-86fa-c04e8704c5e6', 1798242930000, 'ab51b551-61c8-47ad-8a3f-c449b1b1952d', '{"observedAt":"2026-12-25T23:30:00.000Z","packages":[{"name":"function-storage","kind":"Function","pinned":"registry.example.org/function-storage:v1.1.0","running":"registry.example.org/function-storage:v1.1.0","healthy":true,"state":"current"}],"apis":{"buckets.example.org":{"verdict":"degraded","reason":"1 of 2 instances is failing.","next":"Owner (storage): open the instances, and start from the root cause of each.","findings":[{"code":"instances-failing","effect":"degrades","message":"1 of 2 instances is failing.","next":"Owner (storage): open the instances, and start from the root cause of each.","details":[{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: the quota of 3 stores is used up","namespace":"team","count":1,"instances":["backups"]}]}],"instances":{"failing":1,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":1},"observedAt":"2026-12-25T23:30:00.000Z"},"caches.example.org":{"verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","findings":[{"code":"marked-unusable","effect":"blocks","message":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used."},{"code":"finalizers-denied","effect":"notice","message":"Its controller may not set finalizers on Cache. If it uses them, or owns other objects, its writes can be refused.","next":"Owner (storage): if it does, add the rule that is in the details.","details":[{"summary":"system:serviceaccount:system:cache may not update caches/finalizers in the API group \"example.org\". That is by RBAC alone: another authorizer could allow it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/finalizers\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-finalizers-f95e43\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/finalizers,verbs=update"}}]}],"instances":{"failing":0,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":1},"observedAt":"2026-12-25T23:30:00.000Z"}},"footings":{"buckets.example.org":{"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"proof":{"ready":["Bucket","Store"],"present":[],"skipped":[],"vouched":[]}},"caches.example.org":{"packages":[],"proof":{"ready":["Cache"],"present":[],"skipped":[],"vouched":[]}}}}', NULL, '3aa7946d-3a5a-43ec-a54a-b15a8c58d1a0', '[{"id":"buckets.example.org","type":"xrd","group":"example.org","kind":"Bucket","plural":"buckets","namespaced":true,"version":"v1","offersStatus":true,"description":"A place for files.","schema":{"type":"object","description":"A place for files.","properties":{"spec":{"type":"object","required":["sizeGb"],"properties":{"sizeGb":{"type":"integer","minimum":1}}}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"}},{"id":"caches.example.org","type":"crd","group":"example.org","kind":"Cache","plural":"caches","namespaced":true,"version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"}}]');
INSERT INTO public.estates VALUES ('airgap', 'a2c66406-2c3e-412a-b8c7-c4b4ebbdd9c5', 1798242930000, '685d137c-ce0f-48d2-aea9-041a3a530eaf', '{"observedAt":"2026-12-25T22:30:00.000Z","packages":[{"name":"function-storage","kind":"Function","pinned":"registry.example.org/function-storage:v1.1.0","running":"registry.example.org/function-storage:v1.0.0","healthy":true,"state":"drifted"}],"apis":{"buckets.example.org":{"verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","findings":[{"code":"defect-unfixed","effect":"blocks","message":"The vendor refuses the default region. This estate runs function-storage from before the fix.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","defect":"region-refused"},{"code":"defect-observed","effect":"blocks","message":"1 instance is failing on a known defect: The vendor refuses the default region.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0).","defect":"region-refused","explanation":"The region has to be named.","details":[{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: region is not supported","namespace":"team","count":1,"instances":["archive"]}]},{"code":"instances-failing","effect":"degrades","message":"Its only settled instance is failing.","next":"Owner (storage): open the instances, and start from the root cause of each.","details":[{"summary":"Store: Synced=False (ReconcileError)","error":"create failed: region is not supported","namespace":"team","count":1,"instances":["archive"]}]},{"code":"defect-in-request","effect":"notice","message":"1 request runs into a known defect: Large buckets are slow to list.","next":"Requesters: check that these requests do what you meant, and change them if not.","defect":"large-is-slow","details":[{"summary":"Matches self.spec.sizeGb > 100","namespace":"team","count":1,"instances":["archive"]}]},{"code":"pin-drift","effect":"notice","message":"function-storage runs v1.0.0 where Git pins v1.1.0.","next":"Owner (storage): move function-storage to the pinned version (v1.1.0)."}],"instances":{"failing":1,"silent":0,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-25T22:30:00.000Z"},"caches.example.org":{"verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used.","findings":[{"code":"marked-unusable","effect":"blocks","message":"Its owner has marked it unusable: Withdrawn until spring.","next":"Owner (storage): remove \"unusable\" from the register once it can be used."},{"code":"status-write-denied","effect":"degrades","message":"Its controller may not write the status of Cache, so nobody is told whether a request worked.","next":"Owner (storage): add caches/status to the controller''s role. The least rule is in the details.","details":[{"summary":"system:serviceaccount:system:cache may not update caches/status in the API group \"example.org\". The API server confirms it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-status-07dcb7\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/status\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-status-07dcb7\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-status-07dcb7\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/status,verbs=update"}}]},{"code":"instances-failing","effect":"degrades","message":"Its only settled instance has no current status.","next":"Owner (storage): open the instances, and start from the root cause of each.","details":[{"summary":"Cache: No controller has written its status","namespace":"team","count":1,"instances":["pages"]}]},{"code":"finalizers-denied","effect":"notice","message":"Its controller may not set finalizers on Cache. If it uses them, or owns other objects, its writes can be refused.","next":"Owner (storage): if it does, add the rule that is in the details.","details":[{"summary":"system:serviceaccount:system:cache may not update caches/finalizers in the API group \"example.org\". The API server confirms it.","fix":{"manifest":"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nrules:\n  - apiGroups:\n      - example.org\n    resources:\n      - caches/finalizers\n    verbs:\n      - update\n---\napiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRoleBinding\nmetadata:\n  name: cache-update-caches-finalizers-f95e43\nroleRef:\n  apiGroup: rbac.authorization.k8s.io\n  kind: ClusterRole\n  name: cache-update-caches-finalizers-f95e43\nsubjects:\n  - kind: ServiceAccount\n    namespace: system\n    name: cache\n","marker":"// +kubebuilder:rbac:groups=example.org,resources=caches/finalizers,verbs=update"}}]}],"instances":{"failing":0,"silent":1,"unknown":0,"progressing":0,"deleting":0,"paused":0,"healthy":0},"observedAt":"2026-12-25T22:30:00.000Z"}},"footings":{"buckets.example.org":{"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}]},"caches.example.org":{"packages":[]}}}', NULL, 'abf34003-0c17-495a-8856-429a9fbd9738', '[{"id":"buckets.example.org","type":"xrd","group":"example.org","kind":"Bucket","plural":"buckets","namespaced":true,"version":"v1","offersStatus":true,"description":"A place for files.","schema":{"description":"A place for files.","properties":{"spec":{"properties":{"sizeGb":{"minimum":1,"type":"integer"}},"required":["sizeGb"],"type":"object"}},"type":"object"},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"}},{"id":"caches.example.org","type":"crd","group":"example.org","kind":"Cache","plural":"caches","namespaced":true,"version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"}}]');
INSERT INTO public.failures VALUES ('8d4f33d2b5c8702f8b74db4f', 'airgap', 'caches.example.org', 'team', 'ongoing', 'f5c535bbcc74d4c8daf90072', '2026-12-25T22:30:00.000Z', NULL, '2026-12-25T22:30:00.000Z 8d4f33d2b5c8702f8b74db4f', '{"id":"8d4f33d2b5c8702f8b74db4f","api":"caches.example.org","estate":"airgap","namespace":"team","name":"pages","place":[{"kind":"Cache","name":"pages"}],"summary":"No controller has written its status","warnings":[],"since":"2026-12-25T20:45:00.000Z","firstSeen":"2026-12-25T22:30:00.000Z","lastSeen":"2026-12-25T22:30:00.000Z","ongoing":true,"packages":[],"defects":[]}');
INSERT INTO public.failures VALUES ('517fb8a1d3b4742a05cd4067', 'airgap', 'buckets.example.org', 'team', 'ongoing', '9a94a0a0afee966572cdd919', '2026-12-25T22:30:00.000Z', NULL, '2026-12-25T22:30:00.000Z 517fb8a1d3b4742a05cd4067', '{"id":"517fb8a1d3b4742a05cd4067","api":"buckets.example.org","estate":"airgap","namespace":"team","name":"archive","place":[{"kind":"Bucket","name":"archive"},{"kind":"Store","name":"archive"}],"summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","warnings":[],"since":"2026-12-25T21:30:00.000Z","firstSeen":"2026-12-25T22:30:00.000Z","lastSeen":"2026-12-25T22:30:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":["region-refused"]}');
INSERT INTO public.failures VALUES ('f334a76ea0c1df15ffb807e4', 'lab', 'buckets.example.org', 'team', 'ongoing', '8ea44da4009568fd89cfc371', '2026-12-25T23:30:00.000Z', NULL, '2026-12-25T23:00:00.000Z f334a76ea0c1df15ffb807e4', '{"id":"f334a76ea0c1df15ffb807e4","api":"buckets.example.org","estate":"lab","namespace":"team","name":"backups","place":[{"kind":"Bucket","name":"backups"},{"kind":"Store","name":"backups"}],"summary":"Synced=False (ReconcileError)","message":"create failed: the quota of 3 stores is used up","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-25T23:00:00.000Z","lastSeen":"2026-12-25T23:30:00.000Z","ongoing":true,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":[],"laterPackages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}]}');
INSERT INTO public.failures VALUES ('be8b9f1f0bc6d77f266d8eb7', 'lab', 'buckets.example.org', 'team', 'ended', '9a94a0a0afee966572cdd919', '2026-12-25T23:00:00.000Z', 'user:default/mock', '2026-12-25T23:00:00.000Z be8b9f1f0bc6d77f266d8eb7', '{"id":"be8b9f1f0bc6d77f266d8eb7","api":"buckets.example.org","estate":"lab","namespace":"team","name":"trial","place":[{"kind":"Bucket","name":"trial"},{"kind":"Store","name":"trial"}],"summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","warnings":[],"since":"2026-09-27T12:00:00.000Z","firstSeen":"2026-12-25T23:00:00.000Z","lastSeen":"2026-12-25T23:00:00.000Z","ongoing":false,"packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"defects":["region-refused"]}');
INSERT INTO public.instances VALUES ('8b089131ec9a18aeadafc13c', 'lab', 'caches.example.org', 'team', 'healthy', '6 lab team pages 8b089131ec9a18aeadafc13c', '{"id":"8b089131ec9a18aeadafc13c","api":"caches.example.org","estate":"lab","namespace":"team","name":"pages","createdAt":"2026-09-27T12:00:00.000Z","state":"healthy","hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Cache","namespace":"team","name":"pages","state":"ready","summary":"Ready=True (Available)"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('33ab3f4bc68af227c25a88fc', 'lab', 'buckets.example.org', 'team', 'failing', '0 lab team backups 33ab3f4bc68af227c25a88fc', '{"id":"33ab3f4bc68af227c25a88fc","api":"buckets.example.org","estate":"lab","namespace":"team","name":"backups","createdAt":"2026-09-27T12:00:00.000Z","state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"backups","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-09-27T12:00:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"backups","state":"error","summary":"Synced=False (ReconcileError)","message":"create failed: the quota of 3 stores is used up","since":"2026-09-27T12:00:00.000Z","errorSince":"2026-09-27T12:00:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('7ab4e855cf91444b99784323', 'airgap', 'caches.example.org', 'team', 'silent', '1 airgap team pages 7ab4e855cf91444b99784323', '{"id":"7ab4e855cf91444b99784323","api":"caches.example.org","estate":"airgap","namespace":"team","name":"pages","createdAt":"2026-12-25T20:45:00.000Z","state":"silent","cause":0,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Cache","namespace":"team","name":"pages","state":"silent","summary":"No controller has written its status","since":"2026-12-25T20:45:00.000Z"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.instances VALUES ('d8a9a8c51dd68e64431c674e', 'airgap', 'buckets.example.org', 'team', 'failing', '0 airgap team archive d8a9a8c51dd68e64431c674e', '{"id":"d8a9a8c51dd68e64431c674e","api":"buckets.example.org","estate":"airgap","namespace":"team","name":"archive","createdAt":"2026-12-25T20:45:00.000Z","state":"failing","cause":1,"hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"archive","state":"not-ready","summary":"Ready=False (Creating)","since":"2026-12-25T21:30:00.000Z"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"archive","state":"error","summary":"Synced=False (ReconcileError)","message":"create failed: region is not supported","since":"2026-12-25T21:30:00.000Z","errorSince":"2026-12-25T21:30:00.000Z"}],"observedDefects":["region-refused"],"requestDefects":["large-is-slow"]}');
INSERT INTO public.instances VALUES ('89dfb02606d56b2f93fc7bf7', 'lab', 'buckets.example.org', 'team', 'healthy', '6 lab team logs 89dfb02606d56b2f93fc7bf7', '{"id":"89dfb02606d56b2f93fc7bf7","api":"buckets.example.org","estate":"lab","namespace":"team","name":"logs","createdAt":"2026-09-27T12:00:00.000Z","state":"healthy","hiddenFailure":false,"nodes":[{"depth":0,"group":"example.org","kind":"Bucket","namespace":"team","name":"logs","state":"ready","summary":"Ready=True (Available)"},{"depth":1,"group":"cloud.example.org","kind":"Store","namespace":"team","name":"logs","state":"ready","summary":"Ready=True (Available)"}],"observedDefects":[],"requestDefects":[]}');
INSERT INTO public.knex_migrations VALUES (1, '20261225000000_init.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (2, '20261225010000_desk.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (3, '20261225020000_access.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations VALUES (4, '20261225030000_replicas.js', 1, '2026-12-25 23:00:00+00');
INSERT INTO public.knex_migrations_lock VALUES (1, 0);
INSERT INTO public.notices VALUES ('verdict buckets.example.org airgap', '{"state":"blocked","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('verdict caches.example.org lab', '{"state":"blocked","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('verdict caches.example.org airgap', '{"state":"blocked","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('review narrowing:key-in-store', '{"state":"after 0 reviews, overdue","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('review defect:region-refused', '{"state":"after 0 reviews, overdue","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('review defect:large-is-slow', '{"state":"after 0 reviews","toldAt":[1798239600000]}');
INSERT INTO public.notices VALUES ('verdict buckets.example.org lab', '{"state":"degraded","toldAt":[1798239600000,1798241400000]}');
INSERT INTO public.notices VALUES ('proof criterion:TASK-1/2', '{"state":"41963c43f2584b3d42f8a3e5","toldAt":[1798241400000]}');
INSERT INTO public.proofs VALUES ('lab', 'c11174445f65a3a308583c5b', '{"ready":["Bucket","Store"],"present":[],"skipped":[],"vouched":[],"criterion":"c11174445f65a3a308583c5b","api":"buckets.example.org","estate":"lab","seenAt":"2026-12-25T23:30:00.000Z","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}]}');
INSERT INTO public.replicas VALUES ('c95a2251-609e-46a7-a28e-1c2ab1c4a1e0', 1798242900000);
INSERT INTO public.repositories VALUES ('platform', '3098f1a2-2912-4b8a-807c-6bee1020290c', NULL, '{"definitions":[{"id":"buckets.example.org","type":"xrd","group":"example.org","kind":"Bucket","plural":"buckets","namespaced":true,"version":"v1","offersStatus":true,"description":"A place for files.","schema":{"type":"object","description":"A place for files.","properties":{"spec":{"type":"object","required":["sizeGb"],"properties":{"sizeGb":{"type":"integer","minimum":1}}}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"989db8c42db2557f5cebd69f"},"location":{"repository":"platform","path":"apis.yaml"}},{"id":"caches.example.org","type":"crd","group":"example.org","kind":"Cache","plural":"caches","namespaced":true,"version":"v1","offersStatus":true,"schema":{"type":"object","properties":{"spec":{"type":"object"},"status":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}},"otherSchemas":{},"isLegacy":false,"servedSchemas":{"v1":"91bf0214d70ec66e5b227ba5"},"location":{"repository":"platform","path":"apis.yaml"}}],"compositions":[{"name":"bucket","composite":{"group":"example.org","kind":"Bucket"},"functions":["function-storage"],"composes":[],"location":{"repository":"platform","path":"apis.yaml"}}],"pins":[{"repository":"platform","path":"apis.yaml","name":"function-storage","kind":"Function","image":"registry.example.org/function-storage:v1.1.0"}],"records":[{"repository":"platform","path":"backlog/tasks/task-1.md","key":"platform:backlog/tasks/task-1.md","labels":["api:Bucket"],"references":[],"body":"## Description\n\nTeams want a Bucket in Zürich.\n\n## Acceptance Criteria\n\n- [x] #1 The API is installed\n- [ ] #2 One bucket is healthy\n\n## Implementation Notes\n\n2026-09-02 DECISION (AC1). The store keeps the key.","id":"TASK-1","type":"task","title":"Offer buckets","status":"In Progress","stage":"open","criteria":[{"number":1,"text":"The API is installed","done":true},{"number":2,"text":"One bucket is healthy","done":false}],"resumeSteps":[],"decisions":[{"date":"2026-09-02","criterion":1,"amendment":false,"summary":"The store keeps the key.","passage":"2026-09-02 DECISION (AC1). The store keeps the key."}],"claims":[]},{"repository":"platform","path":"decisions/0001-limit-buckets.md","key":"platform:decisions/0001-limit-buckets.md","labels":[],"references":[],"body":"# 1. Limit buckets\n\nDate: 2026-09-03\n\n## Status\n\nProposed\n\n## Decision\n\nEach team gets one Bucket.","id":"ADR-0001","title":"Limit buckets","status":"proposed","statusText":"Proposed","date":"2026-09-03","type":"decision","stage":"open","criteria":[],"resumeSteps":[],"decisions":[],"claims":[]}],"registers":[{"location":{"repository":"platform","path":"api-readiness.yaml"},"entries":{"apis":[{"kind":"Bucket","owner":"group:default/storage","packages":["function-storage"],"expects":["Store"],"graceMinutes":10},{"kind":"Cache","group":"example.org","owner":"group:default/storage","unusable":"Withdrawn until spring","controller":{"serviceAccount":"system/cache","verbs":["update"]}}],"defects":[{"id":"region-refused","title":"The vendor refuses the default region","apis":["Bucket"],"record":"TASK-1","date":"2026-09-01","reviewEveryDays":30,"vendor":"Example Cloud","evidence":"observed","upstream":{"status":"filed","url":"https://vendor.example.org/issues/1"},"explanation":"The region has to be named.","effect":"blocks","signature":"region is not supported","fixedIn":{"package":"function-storage","versions":[">=1.1.0"]}},{"id":"large-is-slow","title":"Large buckets are slow to list","apis":["Bucket.example.org"],"evidence":"inferred","effect":"notice","when":"self.spec.sizeGb > 100","fixedIn":{"package":"function-storage","affected":["<2.0.0"]}}],"narrowings":[{"id":"key-in-store","title":"The store holds its own key","apis":["buckets.example.org"],"record":"TASK-1","date":"2026-09-02","reviewEveryDays":90,"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","status":"temporary","because":"region-refused","rejected":["Stop offering buckets."],"exposes":{"group":"cloud.example.org","resource":"stores"},"revisit":"When the vendor takes a reference."}],"proofs":[{"record":"TASK-1","criterion":2,"api":"Bucket"}]},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4,"apis.0.packages":5,"apis.0.packages.0":5,"apis.0.expects":6,"apis.0.expects.0":6,"apis.0.graceMinutes":7,"apis.1":8,"apis.1.kind":8,"apis.1.group":9,"apis.1.owner":10,"apis.1.unusable":11,"apis.1.controller":12,"apis.1.controller.serviceAccount":12,"apis.1.controller.verbs":12,"apis.1.controller.verbs.0":12,"defects":13,"defects.0":14,"defects.0.id":14,"defects.0.title":15,"defects.0.apis":16,"defects.0.apis.0":16,"defects.0.effect":17,"defects.0.explanation":18,"defects.0.signature":19,"defects.0.fixedIn":20,"defects.0.fixedIn.package":20,"defects.0.fixedIn.versions":20,"defects.0.fixedIn.versions.0":20,"defects.0.evidence":21,"defects.0.upstream":22,"defects.0.upstream.status":22,"defects.0.upstream.url":22,"defects.0.vendor":23,"defects.0.record":24,"defects.0.date":25,"defects.0.reviewEveryDays":26,"defects.1":27,"defects.1.id":27,"defects.1.title":28,"defects.1.apis":29,"defects.1.apis.0":29,"defects.1.effect":30,"defects.1.when":31,"defects.1.fixedIn":32,"defects.1.fixedIn.package":32,"defects.1.fixedIn.affected":32,"defects.1.fixedIn.affected.0":32,"defects.1.evidence":33,"narrowings":34,"narrowings.0":35,"narrowings.0.id":35,"narrowings.0.title":36,"narrowings.0.apis":37,"narrowings.0.apis.0":37,"narrowings.0.rule":38,"narrowings.0.summary":39,"narrowings.0.status":40,"narrowings.0.because":41,"narrowings.0.rejected":42,"narrowings.0.rejected.0":42,"narrowings.0.revisit":43,"narrowings.0.record":44,"narrowings.0.date":45,"narrowings.0.exposes":46,"narrowings.0.exposes.group":46,"narrowings.0.exposes.resource":46,"narrowings.0.reviewEveryDays":47,"proofs":48,"proofs.0":49,"proofs.0.record":49,"proofs.0.criterion":49,"proofs.0.api":49}}],"registerMistakes":[],"problems":[],"unreadKinds":[],"brokenRegisterWords":[]}', '[{"location":{"repository":"platform","path":"api-readiness.yaml"},"entries":{"apis":[{"kind":"Bucket","owner":"group:default/storage","packages":["function-storage"],"expects":["Store"],"graceMinutes":10},{"kind":"Cache","group":"example.org","owner":"group:default/storage","unusable":"Withdrawn until spring","controller":{"serviceAccount":"system/cache","verbs":["update"]}}],"defects":[{"id":"region-refused","title":"The vendor refuses the default region","apis":["Bucket"],"record":"TASK-1","date":"2026-09-01","reviewEveryDays":30,"vendor":"Example Cloud","evidence":"observed","upstream":{"status":"filed","url":"https://vendor.example.org/issues/1"},"explanation":"The region has to be named.","effect":"blocks","signature":"region is not supported","fixedIn":{"package":"function-storage","versions":[">=1.1.0"]}},{"id":"large-is-slow","title":"Large buckets are slow to list","apis":["Bucket.example.org"],"evidence":"inferred","effect":"notice","when":"self.spec.sizeGb > 100","fixedIn":{"package":"function-storage","affected":["<2.0.0"]}}],"narrowings":[{"id":"key-in-store","title":"The store holds its own key","apis":["buckets.example.org"],"record":"TASK-1","date":"2026-09-02","reviewEveryDays":90,"rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","status":"temporary","because":"region-refused","rejected":["Stop offering buckets."],"exposes":{"group":"cloud.example.org","resource":"stores"},"revisit":"When the vendor takes a reference."}],"proofs":[{"record":"TASK-1","criterion":2,"api":"Bucket"}]},"lines":{"version":1,"apis":2,"apis.0":3,"apis.0.kind":3,"apis.0.owner":4,"apis.0.packages":5,"apis.0.packages.0":5,"apis.0.expects":6,"apis.0.expects.0":6,"apis.0.graceMinutes":7,"apis.1":8,"apis.1.kind":8,"apis.1.group":9,"apis.1.owner":10,"apis.1.unusable":11,"apis.1.controller":12,"apis.1.controller.serviceAccount":12,"apis.1.controller.verbs":12,"apis.1.controller.verbs.0":12,"defects":13,"defects.0":14,"defects.0.id":14,"defects.0.title":15,"defects.0.apis":16,"defects.0.apis.0":16,"defects.0.effect":17,"defects.0.explanation":18,"defects.0.signature":19,"defects.0.fixedIn":20,"defects.0.fixedIn.package":20,"defects.0.fixedIn.versions":20,"defects.0.fixedIn.versions.0":20,"defects.0.evidence":21,"defects.0.upstream":22,"defects.0.upstream.status":22,"defects.0.upstream.url":22,"defects.0.vendor":23,"defects.0.record":24,"defects.0.date":25,"defects.0.reviewEveryDays":26,"defects.1":27,"defects.1.id":27,"defects.1.title":28,"defects.1.apis":29,"defects.1.apis.0":29,"defects.1.effect":30,"defects.1.when":31,"defects.1.fixedIn":32,"defects.1.fixedIn.package":32,"defects.1.fixedIn.affected":32,"defects.1.fixedIn.affected.0":32,"defects.1.evidence":33,"narrowings":34,"narrowings.0":35,"narrowings.0.id":35,"narrowings.0.title":36,"narrowings.0.apis":37,"narrowings.0.apis.0":37,"narrowings.0.rule":38,"narrowings.0.summary":39,"narrowings.0.status":40,"narrowings.0.because":41,"narrowings.0.rejected":42,"narrowings.0.rejected.0":42,"narrowings.0.revisit":43,"narrowings.0.record":44,"narrowings.0.date":45,"narrowings.0.exposes":46,"narrowings.0.exposes.group":46,"narrowings.0.exposes.resource":46,"narrowings.0.reviewEveryDays":47,"proofs":48,"proofs.0":49,"proofs.0.record":49,"proofs.0.criterion":49,"proofs.0.api":49}}]', NULL, '2026-12-25T23:55:00.000Z', 1798242900000);
INSERT INTO public.reviews VALUES (1, '{"subject":"narrowing:key-in-store","contentHash":"18b7bc37c497b55c90a88ebe","outcome":"changes-requested","comment":"Who can read it?","author":"user:default/mock","at":"2026-12-25T23:30:01.000Z","content":{"title":"The store holds its own key","rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","because":"The vendor refuses the default region","defectStatus":"filed","rejected":"- Stop offering buckets.","exposes":"stores.cloud.example.org","status":"temporary","revisit":"When the vendor takes a reference.","date":"2026-09-02","reviewEveryDays":"90","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}');
INSERT INTO public.reviews VALUES (2, '{"subject":"narrowing:key-in-store","contentHash":"18b7bc37c497b55c90a88ebe","outcome":"endorsed","comment":"Fine for Zürich, and for now.","author":"user:default/mock","at":"2026-12-25T23:30:02.000Z","content":{"title":"The store holds its own key","rule":"Only a Secret may hold a credential.","summary":"Whoever can read the store can read the key.","because":"The vendor refuses the default region","defectStatus":"filed","rejected":"- Stop offering buckets.","exposes":"stores.cloud.example.org","status":"temporary","revisit":"When the vendor takes a reference.","date":"2026-09-02","reviewEveryDays":"90","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}');
INSERT INTO public.reviews VALUES (3, '{"subject":"defect:region-refused","contentHash":"136d63511a9d11c9c477cf54","outcome":"endorsed","author":"user:default/mock","at":"2026-12-25T23:30:03.000Z","content":{"title":"The vendor refuses the default region","explanation":"The region has to be named.","vendor":"Example Cloud","effect":"blocks","evidence":"observed","signature":"region is not supported","fixedIn":"function-storage\n- >=1.1.0","upstream":"filed https://vendor.example.org/issues/1","date":"2026-09-01","reviewEveryDays":"30","apis":"Bucket","decisions":"2026-09-02 DECISION (AC1). The store keeps the key."}}');
INSERT INTO public.reviews VALUES (4, '{"subject":"decision:ADR-0001","contentHash":"999f309f32ee44b29d05548b","outcome":"endorsed","comment":"One is enough.","author":"user:default/mock","at":"2026-12-25T23:30:04.000Z","content":{"title":"Limit buckets","date":"2026-09-03","body":"# 1. Limit buckets\n\nDate: 2026-09-03\n\n## Status\n\nProposed\n\n## Decision\n\nEach team gets one Bucket."}}');
INSERT INTO public.spans VALUES (2, '9dde4b9af42c9bd9404116d1', 'lab', 'caches.example.org', NULL, '{"api":"caches.example.org","estate":"lab","from":"2026-12-25T23:00:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (3, '8e7ba9fadf19ac98a411db6c', 'airgap', 'buckets.example.org', NULL, '{"api":"buckets.example.org","estate":"airgap","from":"2026-12-25T22:30:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (4, '8e791c60fef17b5986cdb09e', 'airgap', 'caches.example.org', NULL, '{"api":"caches.example.org","estate":"airgap","from":"2026-12-25T22:30:00.000Z","verdict":"blocked","reason":"Its owner has marked it unusable: Withdrawn until spring.","packages":[],"packageChanges":[]}');
INSERT INTO public.spans VALUES (1, 'd6ed31eac3963ea134d796a4', 'lab', 'buckets.example.org', '2026-12-25T23:30:00.000Z', '{"api":"buckets.example.org","estate":"lab","from":"2026-12-25T23:00:00.000Z","verdict":"blocked","reason":"The vendor refuses the default region. This estate runs function-storage from before the fix.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.0.0"}],"packageChanges":[]}');
INSERT INTO public.spans VALUES (5, 'd4b6bd430636257320acc65e', 'lab', 'buckets.example.org', NULL, '{"api":"buckets.example.org","estate":"lab","from":"2026-12-25T23:30:00.000Z","verdict":"degraded","reason":"1 of 2 instances is failing.","packages":[{"name":"function-storage","image":"registry.example.org/function-storage:v1.1.0"}],"packageChanges":[{"name":"function-storage","from":"registry.example.org/function-storage:v1.0.0","to":"registry.example.org/function-storage:v1.1.0"}]}');
SELECT pg_catalog.setval('public.knex_migrations_id_seq', 4, true);
SELECT pg_catalog.setval('public.knex_migrations_lock_index_seq', 1, true);
SELECT pg_catalog.setval('public.reviews_id_seq', 4, true);
SELECT pg_catalog.setval('public.spans_id_seq', 5, true);
ALTER TABLE ONLY public.estate_access
    ADD CONSTRAINT estate_access_pkey PRIMARY KEY (estate);
ALTER TABLE ONLY public.estates
    ADD CONSTRAINT estates_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.knex_migrations_lock
    ADD CONSTRAINT knex_migrations_lock_pkey PRIMARY KEY (index);
ALTER TABLE ONLY public.knex_migrations
    ADD CONSTRAINT knex_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.proofs
    ADD CONSTRAINT proofs_pkey PRIMARY KEY (estate, criterion);
ALTER TABLE ONLY public.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_key_unique UNIQUE (key);
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_pkey PRIMARY KEY (id);
CREATE INDEX failures_estate_state_idx ON public.failures USING btree (estate, state);
CREATE INDEX failures_sort_key_idx ON public.failures USING btree (sort_key);
CREATE INDEX instances_api_sort_key_idx ON public.instances USING btree (api, sort_key);
CREATE INDEX instances_estate_idx ON public.instances USING btree (estate);
CREATE INDEX instances_sort_key_idx ON public.instances USING btree (sort_key);
CREATE INDEX spans_api_idx ON public.spans USING btree (api);
CREATE INDEX spans_estate_api_until_idx ON public.spans USING btree (estate, api, until);
