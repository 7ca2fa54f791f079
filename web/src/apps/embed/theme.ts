// An embed is dark where its page's text is light, however the page switches between the two.

const followers = new Map<HTMLElement, (theme: string) => void>();
let probe: OffscreenCanvasRenderingContext2D | null;

function update(): void {
  probe ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const [host, follow] of followers) {
    if (!probe || !host.isConnected) continue;
    // Painting a colour reads it in whatever colour space the page wrote it.
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = getComputedStyle(host).color;
    probe.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = probe.getImageData(0, 0, 1, 1).data;
    follow(0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light");
  }
}

export function followTheme(host: HTMLElement, signal: AbortSignal, follow: (theme: string) => void): void {
  followers.set(host, follow);
  signal.addEventListener("abort", () => followers.delete(host));
  update();
}

export function watchThemes(): void {
  const observer = new MutationObserver(update);
  for (const element of [document.documentElement, document.body]) observer.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  addEventListener("load", update);
  addEventListener("transitionend", (event) => event.propertyName === "color" && update());
}
