/** Milliseconds between reports of progress. */
const REPORT_INTERVAL = 100;

/** Passes on a report now and then, and drops those between. */
export function throttled<News>(tell: (news: News) => void): (news: News) => void {
  let due = 0;
  return (news) => {
    if (performance.now() < due) return;
    due = performance.now() + REPORT_INTERVAL;
    tell(news);
  };
}
