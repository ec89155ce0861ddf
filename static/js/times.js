// The server writes a time in its own zone, which need not be the reader's.

export function showLocalTimes() {
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}
