// The entry of index.html.

import { showStandalone } from "./page/standalone";

const query = new URLSearchParams(location.search);
// In HAPTIC's addresses a bare template implies the embedded layout.
if (query.get("embed") === "1" || query.get("scriggo") === "1") await (await import("./embed/framed")).showFramed();
else await showStandalone();
