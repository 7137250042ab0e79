import { Dialog, DialogHeader } from '@backstage/ui';
import {
  createContext,
  useCallback,
  useContext,
  useState,
  type ReactNode,
} from 'react';
import styles from './actions.module.css';

type Open = (title: string, form: ReactNode) => void;

export const OpenDialog = createContext<Open | undefined>(undefined);

function Host({ children }: { children: ReactNode }): JSX.Element {
  const [shown, setShown] = useState<{
    title: string;
    form: ReactNode;
    key: number;
  }>();
  const [isOpen, setOpen] = useState(false);
  const open = useCallback<Open>((title, form) => {
    setShown(last => ({ title, form, key: (last?.key ?? 0) + 1 }));
    setOpen(true);
  }, []);
  return (
    <OpenDialog.Provider value={open}>
      {children}
      {shown && (
        <Dialog
          key={shown.key}
          isOpen={isOpen}
          onOpenChange={setOpen}
          width={760}
          // A stray click outside the dialog would lose what was typed.
          isDismissable={false}
          className={styles.dialog}
        >
          <DialogHeader>{shown.title}</DialogHeader>
          {shown.form}
        </Dialog>
      )}
    </OpenDialog.Provider>
  );
}

/**
 * Holds the dialog of any action beneath it, so that what was typed stays when polling removes the action's row.
 * If these are nested, the outermost holds it.
 */
export function ActionDialogs({
  children,
}: {
  children: ReactNode;
}): JSX.Element {
  return useContext(OpenDialog) ? <>{children}</> : <Host>{children}</Host>;
}
