/** Freezes a value and all that it holds, so that code which changes it throws. */
export function frozen(value) {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
