/** scorekeeper/web/views/pad.py writes this constant in front of the worker's script. */
declare const RELEASE: { build: string; files: string[] };
