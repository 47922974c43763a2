// Keeps the identity of a surface that the caller writes as an object literal, such as `{ prepareForm }`.

import { useMemo } from "react";

/** Returns the same object for as long as `surface` has the same functions. A new surface would discard the answers. */
export function useStableSurface<Surface extends object>(surface: Surface): Surface {
  const { prepareForm, validateForm, createStream } = surface as Record<string, unknown>;
  return useMemo(() => surface, [prepareForm, validateForm, createStream]);
}
