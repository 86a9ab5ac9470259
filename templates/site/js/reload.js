// Added by `vaultgen serve`: reloads when the site changes, and shows what went wrong.
"use strict";
if (window === top) {
  const { version } = document.currentScript.dataset;
  const banner = document.body.appendChild(document.createElement("pre"));
  banner.className = "preview-status";
  banner.setAttribute("role", "alert");
  banner.hidden = true;
  banner.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 9; max-height: 35vh;
    margin: 0; padding: 0.8rem 1rem; overflow: auto; border-radius: 0.5rem; color: #fff;
    font: 0.82rem/1.5 ui-monospace, monospace; white-space: pre-wrap; cursor: pointer`;
  banner.title = "Click to dismiss";
  banner.addEventListener("click", () => { banner.hidden = getSelection().isCollapsed; });

  (async function poll() {
    // While the server is away, the page stays as it is and keeps asking.
    const status = await fetch("/.preview.json").then((reply) => reply.json()).catch(() => null);
    if (status && status.version !== version) return location.reload();
    const text = status?.error
      ? `${status.error}\n\nThis is the last good site.`
      : status?.problems.join("\n");
    if (status && text !== banner.textContent) {
      banner.textContent = text;
      banner.hidden = !text;
      banner.style.background = status.error ? "#9b1c28" : "#7a4a00";
    }
    setTimeout(poll, 500);
  })();
}
