// A phone may have kept this page but lost one of its modules, and after an upgrade the server no
// longer has that module. Reloading fetches the present page. It waits for the server to answer,
// because a reload that fails destroys the kept page.
{
  const RETRY_MS = 3000;

  const reloadWhenInReach = async () => {
    try {
      const page = document.getElementById("pad")?.dataset ?? {};
      const { build } = await (await fetch(page.release ?? "", { cache: "no-store" })).json();
      const isUpgraded = build !== page.build;
      setTimeout(() => location.reload(), isUpgraded ? 0 : RETRY_MS);
    } catch {
      setTimeout(reloadWhenInReach, RETRY_MS);
    }
  };

  /** @param {Event} event */
  const onError = ({ target }) => {
    if (!(target instanceof HTMLScriptElement && target.type === "module")) return;
    document.getElementById("incomplete")?.removeAttribute("hidden");
    reloadWhenInReach();
  };

  addEventListener("error", onError, true);
}
