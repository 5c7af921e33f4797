/** scorekeeper/web/pad_page.py writes this in front of worker.js. */
declare const RELEASE: {
  build: string;
  files: string[];
  /** The address of the pad's page. */
  pad: string;
  /** The page that stands in for a scorebook's others. The stand-alone pad has none. */
  away: string | null;
};
