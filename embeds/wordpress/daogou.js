// Connects the widget to WordPress and WooCommerce, with what daogou.php says of this page.
(async () => {
  const { widgetUrl, identityUrl, signedIn, cartUrl, checkoutUrl, sku, orderNo } = window.DaogouWordPress;
  const SIGNED_IN = "daogou:signed-in";
  const IDENTITY_WAIT_MS = 3000;

  window.DaogouQueue = window.DaogouQueue || [];
  const call = (...args) => window.DaogouQueue.push(args);
  const post = async (url, fields) =>
    (await fetch(url, { method: "POST", body: new URLSearchParams(fields) })).json();

  /** A cache may hand a guest's page to a customer, so the browser's own record counts too. */
  function maybeSignedIn() {
    try {
      return signedIn || Boolean(localStorage.getItem(SIGNED_IN));
    } catch {
      return signedIn;
    }
  }

  async function identify() {
    const { jwt } = maybeSignedIn() ? await post(identityUrl) : { jwt: null };
    if (jwt === undefined) throw new Error("WordPress did not say who is signed in");
    call("identify", jwt);
    try {
      if (jwt) localStorage.setItem(SIGNED_IN, "1");
      else localStorage.removeItem(SIGNED_IN);
    } catch {}
  }
  const tryIdentify = () => identify().catch((error) => console.error("[Daogou]", error));

  async function addToCart({ sku, platformId, quantity }) {
    const tellBlocks = (name) =>
      document.body.dispatchEvent(
        new CustomEvent(name, { bubbles: true, detail: { preserveCartData: false } }),
      );
    tellBlocks("wc-blocks_adding_to_cart");
    const { added, error } = await post(cartUrl, { id: platformId ?? "", sku, quantity });
    if (!added) return { error };
    tellBlocks("wc-blocks_added_to_cart");
    // The classic mini-cart, cart page and checkout.
    for (const name of ["wc_fragment_refresh", "wc_update_cart", "update_checkout"])
      setTimeout(() => window.jQuery?.(document.body).trigger(name));
    return true;
  }

  call("on", "identityExpired", tryIdentify);
  if (cartUrl) call("on", "addToCart", addToCart);
  // Back can restore a page from before a sign-in or a sign-out.
  window.addEventListener("pageshow", (event) => event.persisted && tryIdentify());

  // The identity goes first, so that the panel does not reopen on the last customer's conversation.
  await Promise.race([tryIdentify(), new Promise((resolve) => setTimeout(resolve, IDENTITY_WAIT_MS))]);
  if (orderNo) call("purchased", { orderNo });

  const script = document.createElement("script");
  script.src = widgetUrl;
  if (sku) script.dataset.sku = sku;
  if (checkoutUrl) script.dataset.checkoutUrl = checkoutUrl;
  document.head.append(script);
})();
