/**
 * The operator's site sends a player here with `#ticket=…`. It leaves the address at once, so that it isn't
 * bookmarked or shared.
 */
export function takeTicket() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get('ticket') ?? undefined;
  if (ticket !== undefined) history.replaceState(null, '', location.pathname + location.search);
  return ticket;
}
