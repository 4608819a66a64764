import { type ReactNode, useState } from 'react';

interface FormProps {
  className?: string;
  onSubmit: () => void;
  children: ReactNode;
}

export function Form({ onSubmit, ...rest }: FormProps) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

interface SaveBarProps {
  changed: boolean;
  pending: boolean;
  /** Why saving has to wait, if it does. */
  obstacle?: string;
  label?: string;
  onDiscard: () => void;
  /** Notices about the last save. */
  children: ReactNode;
}

/** A form's last row, which stays in view while the form scrolls. */
export function SaveBar({ changed, pending, obstacle, label = 'Save', onDiscard, children }: SaveBarProps) {
  return (
    <div className={changed ? 'stack save-bar changed' : 'stack save-bar'}>
      {children}
      <div className="row">
        <span className="muted grow">{obstacle ?? (changed ? 'Unsaved changes' : 'No changes')}</span>
        <button type="button" disabled={!changed || pending} onClick={onDiscard}>
          Discard
        </button>
        <button className="primary" disabled={!changed || obstacle !== undefined}>
          {pending ? 'Saving…' : label}
        </button>
      </div>
    </div>
  );
}

/** A button that asks once more before it acts. */
export function ConfirmButton({
  label,
  question,
  onConfirm,
}: {
  label: string;
  question: string;
  onConfirm: () => void;
}) {
  const [asking, setAsking] = useState(false);
  return (
    <span className="row">
      {asking && <span role="alert">{question}</span>}
      <button className={asking ? undefined : 'danger'} onClick={() => setAsking(!asking)}>
        {asking ? 'Cancel' : label}
      </button>
      {asking && (
        <button
          className="danger"
          onClick={() => {
            setAsking(false);
            onConfirm();
          }}
        >
          Yes, {label.toLowerCase()}
        </button>
      )}
    </span>
  );
}
