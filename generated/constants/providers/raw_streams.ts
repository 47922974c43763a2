// Generated from formwright.providers.raw_streams by `node typescript/build.mjs`. Do not edit.
export const DATA_STREAM_PREFIX = /[0-9a-k]:["{\[][^\n]*(?![^\n])\n[0-9a-k]:["{\[]/;
export const EVENT_KEYS = ["candidates", "choices", "contentBlockDelta", "delta", "done", "event_kind", "event_type", "messageStart"];
export const EVENT_TYPE = /(?:(?:message|content_block)[_\-](?:start|delta|stop)|response\.[^\n]*|(?:text|reasoning|tool-input)-(?:start|delta)|start|start-step|ping|AIMessageChunk)/;
export const SSE_PREFIX = /(?=(?<_1>(?:[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])(?:(?:event|id|retry)?:|data:(?! ?[{\[]))[^\r\n]*(?![^\r\n])){0,10000}))\k<_1>[\p{space}\x1c-\x1f]*(?![\p{space}\x1c-\x1f])data: ?(?=(?:\{|\[DONE\]))/u;
