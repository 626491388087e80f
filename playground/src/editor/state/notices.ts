import { signal } from "@preact/signals";

/** The latest thing that the user should know. An error stays until they go on or dismiss it. */
export const notice = signal<{ text: string; isError: boolean } | undefined>();

export function tell(text: string): void {
  const told = { text, isError: false };
  notice.value = told;
  setTimeout(() => {
    if (notice.peek() === told) notice.value = undefined;
  }, 8000);
}

/** Does what the user asked for, or shows why not. Resolves to whether it worked. */
export async function attempt(work: () => unknown, prefix = ""): Promise<boolean> {
  if (notice.peek()?.isError) notice.value = undefined;
  try {
    await work();
    return true;
  } catch (error) {
    notice.value = {
      text: prefix + (error instanceof Error ? error.message : error),
      isError: true,
    };
    return false;
  }
}
