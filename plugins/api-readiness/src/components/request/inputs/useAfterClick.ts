import { useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';

/**
 * Returns a function that runs `action` now or, if the mouse button is down, when it is released. A
 * blur comes between the two halves of a click, and the click is lost if its target moves meanwhile.
 */
export function useAfterClick(action: () => void): () => void {
  const latest = useRef(action);
  latest.current = action;
  const mouse = useRef({ isDown: false, isAwaited: false });

  useEffect(() => {
    function press({ button }: MouseEvent) {
      mouse.current.isDown = button === 0;
    }
    function release() {
      const { isAwaited } = mouse.current;
      mouse.current = { isDown: false, isAwaited: false };
      // The click's handler runs next, and must see the action's result.
      if (isAwaited) flushSync(latest.current);
    }
    const listeners = [
      ['mousedown', press],
      ['mouseup', release],
      ['dragend', release],
    ] as const;
    for (const [type, listener] of listeners)
      window.addEventListener(type, listener, true);
    return () => {
      for (const [type, listener] of listeners)
        window.removeEventListener(type, listener, true);
    };
  }, []);

  return () => {
    if (mouse.current.isDown) mouse.current.isAwaited = true;
    else action();
  };
}
