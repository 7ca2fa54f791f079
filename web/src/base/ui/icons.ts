// Each icon is one stroked path on a 16 by 16 grid.
const paths = {
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.5h3",
  check: "M3 8.5l3.2 3.2L13 4.8",
  chevron: "M4.5 6.5L8 10l3.5-3.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  error: "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  files: "M5.5 1.75h4.5l3 3v7h-7.5zM10 1.75v3h3M3 4.5v9.75h7.5",
  fix: "M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z",
  gallery: "M2.5 2.5h4.5v4.5H2.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5H2.5zM9 9h4.5v4.5H9z",
  help: "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5zM6.2 6.4a1.8 1.8 0 113 1.3C8.5 8.2 8 8.5 8 9.2M8 11.3v.1",
  history: "M2.2 8a5.9 5.9 0 101.7-4.2L2.2 5.5M2.2 2.5v3h3M8 5v3.2l2.2 1.3",
  info: "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5zM8 7.5V11M8 5v.1",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.2 3.2 0 014.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 01-4.5-4.5L4.5 7",
  list: "M2.5 4h.1M5.5 4h8M2.5 8h.1M5.5 8h8M2.5 12h.1M5.5 12h8",
  minus: "M4 8h8",
  open: "M1.75 13V3h4.5l1.5 2h5v2M1.75 13l2-6h11l-2 6z",
  pin: "M5.5 2h5M6.25 2v4L4 9.5h8L9.75 6V2M8 9.5V14",
  play: "M4.5 2.8v10.4L13 8z",
  plus: "M8 3v10M3 8h10",
  record: "M8 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.3 10.3L14 14",
  settings:
    "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 3a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM5.5 10a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  stop: "M4 4h8v8H4z",
  theme: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  up: "M8 13V3M4 7l4-4 4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  wrap: "M2 3.5h12M2 8h9.5a2.25 2.25 0 010 4.5H8M9.5 10.8l-1.7 1.7 1.7 1.7M2 12.5h3",
};

export type IconName = keyof typeof paths;

const svg = "http://www.w3.org/2000/svg";

/** A decoration: the control that holds it supplies the name. */
export function icon(name: IconName): SVGElement {
  const path = document.createElementNS(svg, "path");
  path.setAttribute("d", paths[name]);
  const element = document.createElementNS(svg, "svg");
  element.setAttribute("viewBox", "0 0 16 16");
  element.setAttribute("class", `icon icon-${name}`);
  element.setAttribute("aria-hidden", "true");
  element.append(path);
  return element;
}
