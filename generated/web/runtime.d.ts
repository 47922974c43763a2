// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.
/** An error, a warning or a repair. */
export interface Problem {
    path: string;
    code: string;
    message: string;
}
