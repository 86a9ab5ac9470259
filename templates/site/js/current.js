// Over HTTP, reloads a page that the host has replaced or removed. A browser's cache would otherwise
// go on showing it, and searching its old text, after a note was made private.
{
  const { version } = document.documentElement.dataset;

  const reloadIfOutdated = async () => {
    const reply = await fetch(location.href, { cache: "no-cache" }).catch(() => null);
    if (!reply || reply.status >= 500) return; // Offline, or the host is down: the page stays.
    if (!(await reply.text().catch(() => version)).includes(version)) location.reload();
  };

  // A preview has no version, and a file no cache.
  if (version && location.protocol.startsWith("http")) {
    // A reload has just asked the host. Asking again would never end if two of its servers differ.
    if (performance.getEntriesByType("navigation")[0]?.type !== "reload") reloadIfOutdated();
    addEventListener("pageshow", ({ persisted }) => persisted && reloadIfOutdated());
    document.addEventListener("visibilitychange", () => document.hidden || reloadIfOutdated());
  }
}
