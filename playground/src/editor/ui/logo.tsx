/** A plumb bob. */
export function Logo({ size }: { size: number }) {
  return (
    <svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
      <path fill="var(--accent)" d="M11.4 1h1.2v7L18 12l-6 11-6-11 5.4-4z" />
      <path fill="#0003" d="M12 8l6 4-6 11z" />
    </svg>
  );
}
