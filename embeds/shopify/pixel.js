// Daogou's custom pixel, for Settings > Customer events. Daogou refuses requests from a pixel's sandbox, so the
// order waits in the shop's own storage until the theme's snippet reports it from the shopper's next page.
analytics.subscribe("checkout_completed", async (event) => {
  // A pixel is not told the order's name. Its id is a number, or a gid that ends in that number.
  const id = /\d+$/.exec(event.data.checkout.order?.id)?.[0];
  if (!id) return;
  const waiting = JSON.parse((await browser.localStorage.getItem("daogou:orders")) || "[]");
  await browser.localStorage.setItem("daogou:orders", JSON.stringify([...new Set([...waiting, id])]));
});
