const THUMB =
  'M7 11v9H3.5v-9zM7 11l4.2-7.5c1.7 0 2.6 1.2 2.2 2.9L12.7 9.5h5.8a2 2 0 0 1 2 2.4l-1.3 6.5a2 2 0 0 1-2 1.6H7';

const PATHS = {
  like: THUMB,
  dislike: THUMB,
  close: 'M6 6l12 12M18 6L6 18',
  search: 'M17 10.5a6.5 6.5 0 1 1-13 0a6.5 6.5 0 0 1 13 0M15.5 15.5L20 20',
  plus: 'M12 5v14M5 12h14',
  external: 'M8 16L17 7M9 7h8v8',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} transform={name === 'dislike' ? 'rotate(180 12 12)' : undefined} />
    </svg>
  );
}
