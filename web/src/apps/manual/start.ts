// The manual's script. It runs before the page is drawn, so that the theme does not flash. The pages can be read without it.

import { keepOffline } from "../offline/register";
import { followChosenTheme, themeMenu } from "../page/theme";
import { searchBox } from "./search-box";

followChosenTheme();

document.addEventListener("DOMContentLoaded", () => {
  const theme = themeMenu();
  theme.setAttribute("aria-label", "Theme");
  addEventListener("storage", () => {
    theme.value = document.body.dataset.theme ?? "";
  });
  document.querySelector("header .brand")?.after(searchBox(document.body.dataset.sections ?? ""), theme);
  const pages = document.querySelector("nav");
  const current = pages?.querySelector<HTMLElement>("[aria-current]");
  // On a phone the pages are one row. scrollIntoView would also move the page, and where Tab begins.
  if (pages && current) pages.scrollLeft = current.offsetLeft - pages.clientWidth / 3;
});

addEventListener("load", () => keepOffline("../"));
