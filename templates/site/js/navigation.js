// The folder tree, and the drawer that holds it on a phone.
if (!isPeek) {
  const sidebar = document.querySelector(".sidebar");
  const here = document.documentElement.dataset.page;
  const holdsThisPage = (entry) => entry === thisPage
    || entry.url === here || Boolean(entry.children?.some(holdsThisPage));

  const pageLink = (number) => html("a", {
    href: siteRoot + sitePages[number].url,
    ...(number === thisPage && { "aria-current": "page" }),
    "data-kind": sitePages[number].kind,
  }, sitePages[number].title);

  // A folder's list is made when it is first opened, which keeps big vaults quick.
  const folder = (entry) => {
    const details = html("details", {}, html("summary", {}, entry.title));
    const fill = () => details.children.length === 1 && details.append(list(entry.children));
    details.addEventListener("toggle", fill);
    details.open = holdsThisPage(entry);
    if (details.open) fill();
    return details;
  };

  const list = (entries) => html("ul", {}, entries.map(
    (entry) => html("li", {}, entry.children ? folder(entry) : pageLink(entry))));

  const revealCurrent = () => {
    const below = sidebar.querySelector("[aria-current]")?.offsetTop ?? 0;
    if (below > sidebar.clientHeight * 0.8) sidebar.scrollTop = below - sidebar.clientHeight / 2;
  };

  sidebar.replaceChildren(list(window.VaultPages.tree.children));
  revealCurrent();

  const menu = document.querySelector(".menu-button");
  const showMenu = (open) => {
    menu.setAttribute("aria-expanded", document.body.classList.toggle("menu-open", open));
    if (open) revealCurrent();
  };
  addEventListener("click", ({ target }) => {
    if (!sidebar.contains(target)) {
      showMenu(menu.contains(target) && !document.body.classList.contains("menu-open"));
    }
  });
  addEventListener("keydown", (event) => event.key === "Escape" && showMenu(false));
}
