/** Showing the library's SVG, and finding its cells. */
import type { Cell } from "./engine/types";

/** The side of a cell in the SVG's units. */
export const CELL = 40;

export const STEPS: Record<string, Cell> = { u: [-1, 0], r: [0, 1], d: [1, 0], l: [0, -1] };
export const ARROWS: Record<string, string> = {
  ArrowUp: "u",
  ArrowRight: "r",
  ArrowDown: "d",
  ArrowLeft: "l",
};

export function parse(svg: string, label: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const picture = document.importNode(root, true) as Element as SVGSVGElement;
  picture.querySelector("title")?.remove();
  picture.setAttribute("aria-label", label);
  return picture;
}

export function show(frame: HTMLElement, svg: string, label: string): SVGSVGElement {
  const picture = parse(svg, label);
  frame.style.setProperty("--columns", String(picture.viewBox.baseVal.width / CELL));
  frame.style.setProperty("--rows", String(picture.viewBox.baseVal.height / CELL));
  frame.replaceChildren(picture);
  return picture;
}

export function cellAt(frame: HTMLElement, event: PointerEvent): Cell | null {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const [down, across] = [(event.clientY - top) / height, (event.clientX - left) / width];
  if (Math.min(down, across) < 0 || Math.max(down, across) >= 1) return null;
  const number = (name: string): number => Number(frame.style.getPropertyValue(name));
  return [Math.floor(down * number("--rows")), Math.floor(across * number("--columns"))];
}

export function flat(cells: Cell[]): Uint32Array {
  return Uint32Array.from(cells.flat());
}

export function cellName([row, column]: Cell): string {
  return `row ${row + 1}, column ${column + 1}`;
}
