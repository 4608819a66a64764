import { type ReactNode, useId } from 'react';

interface HeadingProps {
  title: string;
  note?: ReactNode;
  /** Buttons and controls, set beside the title. */
  actions?: ReactNode;
}

export function PageHeading({ title, note, actions }: HeadingProps) {
  return (
    <div className="heading">
      <title>{`${title} · Akin`}</title>
      <div className="grow">
        <h1>{title}</h1>
        {note && <p className="muted">{note}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Card({ title, note, actions, children }: HeadingProps & { children: ReactNode }) {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="heading">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {note && <small>{note}</small>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Scrolls sideways by itself on a narrow screen. */
export function Table({ columns, children }: { columns: string[]; children: ReactNode }) {
  return (
    <div className="table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
