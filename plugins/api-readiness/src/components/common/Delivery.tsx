import {
  DELIVERY_STATES,
  deliveryObjectName,
  type Delivery,
} from 'backstage-plugin-api-readiness-common/internal';
import { ShortTimestamp } from './Age';
import styles from './common.module.css';
import { Pill } from './Pill';

function Since({ time }: { time?: string }): JSX.Element | null {
  if (!time) return null;
  return (
    <>
      {' '}
      since <ShortTimestamp time={time} />
    </>
  );
}

/** The short form for a card, where the next step and the findings already name the object. */
export function StuckDelivery({
  delivery: { tool, state, since },
}: {
  delivery: Delivery;
}): JSX.Element {
  return (
    <p className={styles.inline}>
      <Pill tone="warning">Delivery stuck</Pill>{' '}
      <span>
        {tool}: {DELIVERY_STATES[state]}
        <Since time={since} />
      </span>
    </p>
  );
}

/** Which GitOps object is in what state, and since when. */
export function DeliverySentence({
  delivery,
}: {
  delivery: Delivery;
}): JSX.Element {
  const { tool, state, cause, since, revision } = delivery;
  // For `waiting-on-dependency`, `cause` is the dependency. Otherwise it is the object that has the state.
  const waitsOn = state === 'waiting-on-dependency' ? cause : undefined;
  const subject = waitsOn ? delivery : (cause ?? delivery);
  return (
    <>
      {tool} {deliveryObjectName(subject)} {since ? 'has been' : 'is'}{' '}
      <strong>
        {waitsOn
          ? `waiting on ${deliveryObjectName(waitsOn)}`
          : DELIVERY_STATES[state]}
      </strong>
      {state === 'held' && revision && ` (${revision})`}
      <Since time={since} />.
    </>
  );
}

/** The start of the GitOps tool's message. The finding's details have the full text. */
export function DeliveryMessage({
  delivery: { message },
}: {
  delivery: Delivery;
}): JSX.Element | null {
  if (!message) return null;
  return (
    <p className={`${styles.excerpt} ${styles.small}`} title={message}>
      {message}
    </p>
  );
}
