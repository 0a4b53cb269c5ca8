/** The limits that the user has set. */
import { input } from "../dom";
import type { Limits } from "../engine";

function valueOf(id: string): number {
  const field = input(id);
  return Number(field.validity.valid ? field.value : field.defaultValue);
}

/** With `seconds`, for a search that the page starts by itself or that should end sooner. */
export function limits(seconds = valueOf("seconds")): Limits {
  return { seconds, megabytes: valueOf("megabytes") };
}
