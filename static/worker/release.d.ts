/** Written in front of the worker by scorekeeper/web/pad.py. */
declare const RELEASE: { build: string; files: string[] };
