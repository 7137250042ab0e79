import type { Family } from '../types';
import { ROLLBACK, toPlatform } from './advice';
import { check, known } from './shell';

const PATH = String.raw`(?<target>\.{0,2}/[^\s"':]{0,600})`;
const CREDENTIAL_PATH = String.raw`(?<![\w./-])(?<target>/(?:var/)?run/secrets/[^\s"':]{1,600})`;
const QUOTED_PATH = `["'](?<target>[^"']{1,600})["']`;
const DENIED = '(?:[Pp]ermission denied|[Oo]peration not permitted)';
const GO_CALL =
  '(?:open|openat|mkdir|mkdirat|stat|lstat|remove|unlinkat|rename|chmod|chown|lchown|read|readdirent|write|symlink|fork/exec)';

const patterns = (...sources: string[]): RegExp[] =>
  sources.map(source => new RegExp(source));

export const filesystem: Family = {
  authority: 'filesystem',
  summary: ({ target }) =>
    `The operating system refused the process access to ${target ?? 'a file'}.`,
  likelyCauses: [
    "The container's user does not own the file or volume, and the pod sets no fsGroup.",
    'The mode of the file is too strict, or lacks the execute bit.',
    'SELinux or AppArmor forbids it.',
  ],
  commands: ({ target }) => [
    check(
      "See the process's user and groups",
    )`kubectl exec '<pod>' --namespace='<namespace>' -- id`,
    check(
      'See the owner and mode of the path',
    )`kubectl exec '<pod>' --namespace='<namespace>' -- ls -ld ${known(target, 'path')}`,
  ],
  fix: "Set the pod's fsGroup, or make the image's user own this one path. Do not run as root or open the path to everyone.",
  escalate: toPlatform(
    'If the volume ignores fsGroup, or a security profile forbids it.',
  ),
  rollback:
    "A rollback helps if a release changed the image's user, the security context or the mounts.",
  rules: [
    {
      signs: patterns(`${CREDENTIAL_PATH}["']?: ${DENIED}`),
      cause: "The container's user may not read the mounted credential file.",
      fix: "Set fsGroup in the pod's security context, so that the mounted file is readable by its user.",
    },
    {
      signs: [
        ...patterns(`(?<![\\w./-])${PATH}["']?:? \\(?[Rr]ead-only file system`),
        /[Rr]ead-only file system|\bEROFS\b/,
      ],
      cause: 'The file system is mounted read-only.',
      fix: 'Mount a writable volume, such as an emptyDir, at this one path, and keep the root read-only.',
      rollback: ROLLBACK.ifManifestChanged,
    },
    {
      signs: patterns(
        `E(?:ACCES|PERM): ${DENIED}, \\w{1,16} ${QUOTED_PATH}`,
        `\\[Errno 13?\\] ${DENIED}: b?${QUOTED_PATH}`,
        `\\b${GO_CALL} (?<target>[^\\s"':]{0,300}[./][^\\s"':]{0,300}): ${DENIED}`,
        `(?:cannot|can't|could not|couldn't|unable to|failed to) (?:create|open|access|remove|touch|stat|move|change|write|execute)[a-z ]{0,32} ${QUOTED_PATH}[a-z ]{0,16}: ${DENIED}`,
        `(?:changing (?:ownership|permissions) of|exec:) ${QUOTED_PATH}: ${DENIED}`,
        `(?<![^\\s"'(])${PATH}["']?(?:\\)? failed \\(13: |: | \\(|\\): [Ff]ailed to open stream: )${DENIED}`,
        `nio\\.file\\.AccessDeniedException: ${PATH}`,
        `Access to the path ${QUOTED_PATH} is denied`,
        `Permission denied @ \\w{1,32} - ${PATH}`,
        `dial unix ${PATH}: connect: permission denied`,
        'Permission denied \\(os error 13\\)|Os \\{ code: 13,|\\[Errno 13\\]|Errno::EACCES|[Ff]ailed to open stream: Permission denied',
        '(?<!(?:listen|connect|bind) )\\bEACCES\\b(?!.{0,200}syscall\\W{1,4}(?:listen|connect))',
        'permission denied while trying to connect to the [Dd]ocker',
      ),
    },
  ],
};
