// Answering the requests that pages send as messages. static/messages.js is the other end.

const underWay = new Set();
let held;

const withoutFragment = (url) => url.split("#")[0];

// The answer that a page has fetched already and now navigates to, if this is that navigation.
export function takeHeld({ url, mode, method }) {
  if (mode !== "navigate" || method !== "GET" || held?.url !== withoutFragment(url)) return;
  const response = new Response(held.content, held);
  held = undefined;
  return response;
}

async function answerTo({ hold, url, options }, respond, onPart) {
  if (hold) return void (held = { ...hold, url: withoutFragment(hold.url) });
  const response = await respond(new Request(url, options), onPart);
  const content = response.body && await response.arrayBuffer();
  return { status: response.status, headers: [...response.headers], content };
}

// `respond(request, onPart)` resolves to a Response.
export function answerMessage(event, respond) {
  const { data, source } = event;
  const id = data?.ask ?? data?.check;
  if (!id || underWay.has(id)) return;
  const reply = (message) => source.postMessage({ replyTo: id, ...message });
  if (data.check) return reply({ isUnknown: true });
  underWay.add(id);
  event.waitUntil(
    answerTo(data, respond, (part) => reply({ part }))
      .then((answer) => reply({ answer }))
      .finally(() => underWay.delete(id)),
  );
}
