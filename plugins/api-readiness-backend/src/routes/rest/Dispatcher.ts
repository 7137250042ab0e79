import type {
  AuditorService,
  BackstageCredentials,
} from '@backstage/backend-plugin-api';
import {
  hideFreeText,
  mapStrings,
  patternsOf,
  redactBuiltIn,
  type Redactor,
} from 'api-readiness-engine';
import type { Request } from 'express';
import type { Access } from '../../permissions/Access';
import type { Authorizer, Grant, Question } from '../../permissions/Authorizer';
import type { ReadinessReader } from '../../state/ReadinessReader';
import { Answer } from './Answer';
import { AnswerCache } from './AnswerCache';
import type { Input, Route } from './route';
import { withoutSql } from './withoutSql';

interface Options {
  authorizer: Authorizer;
  auditor: AuditorService;
  settings: { redact: Redactor };
  reader: Pick<ReadinessReader, 'revision'>;
}

type Declared = Pick<Route, 'needs' | 'uses' | 'reuse'>;

function questionOf(routes: Declared[]): Question {
  const asked = routes.flatMap(({ needs, uses = [] }) => [...needs, ...uses]);
  return {
    permissions: [...new Set(asked)],
    isPersonal: routes.some(({ reuse }) => reuse !== 'shared'),
  };
}

/** The only way to a route's handler, for REST, MCP and open pages. It enforces what the route declares. */
export class Dispatcher<Services> {
  readonly #cache = new AnswerCache();

  constructor(
    private readonly services: Services,
    private readonly options: Options,
  ) {}

  /** @param request - For the audit log. */
  async call<Query, Body, Result>(
    route: Route<Services, Query, Body, Result>,
    input: Input<Query, Body>,
    credentials: BackstageCredentials,
    request?: Request,
  ): Promise<Result> {
    try {
      const revision = await this.options.reader.revision();
      const { access } = await this.options.authorizer.decide(
        questionOf([route]),
        await this.grant([route], credentials),
        revision,
      );
      return await this.#run(route, input, access, request);
    } catch (error) {
      throw withoutSql(error as Error);
    }
  }

  /** As `call`, but it reuses an earlier answer where the route allows that. */
  async answer(
    route: Route<Services>,
    input: Input,
    credentials: BackstageCredentials,
    request: Request,
  ): Promise<Answer> {
    try {
      const revision = await this.options.reader.revision();
      const grant = await this.grant([route], credentials);
      return await this.answerWith(route, input, grant, revision, request);
    } catch (error) {
      throw withoutSql(error as Error);
    }
  }

  /** Asks the policy once, for all of these routes. */
  grant(routes: Declared[], credentials: BackstageCredentials): Promise<Grant> {
    return this.options.authorizer.ask(questionOf(routes), credentials);
  }

  /** As `answer`, for a caller about whom the policy has been asked. Its errors are not fit to be shown. */
  async answerWith(
    route: Route<Services>,
    input: Input,
    grant: Grant,
    revision: string,
    request?: Request,
  ): Promise<Answer> {
    const { access, view } = await this.options.authorizer.decide(
      questionOf([route]),
      grant,
      revision,
    );
    const build = async () =>
      new Answer(await this.#run(route, input, access, request));
    return route.reuse
      ? this.#cache.get(
          JSON.stringify([route.id, input, view]),
          revision,
          build,
        )
      : build();
  }

  async #run<Query, Body, Result>(
    route: Route<Services, Query, Body, Result>,
    input: Input<Query, Body>,
    access: Access,
    request: Request | undefined,
  ): Promise<Result> {
    const { services } = this;
    const auditor: AuditorService = {
      createEvent: ({ meta, ...options }) =>
        this.options.auditor.createEvent({
          severityLevel: 'medium',
          request,
          ...options,
          // It quotes what the caller sent.
          meta: hideFreeText(
            mapStrings(meta, redactBuiltIn),
            patternsOf(this.options.settings.redact),
          ),
        }),
    };
    const audit = route.audit?.(services, input);
    const event = audit && (await auditor.createEvent(audit));
    let result: Result;
    try {
      await access.require(
        route.needs,
        async () => route.targets?.(services, input) ?? [],
      );
      result = await route.handle(services, { ...input, access, auditor });
    } catch (error) {
      await event?.fail({ error: withoutSql(error as Error) });
      throw error;
    }
    const { error, ...outcome } = route.outcome?.(result) ?? {};
    await (error
      ? event?.fail({ ...outcome, error: new Error(error) })
      : event?.success(outcome));
    return result;
  }
}
