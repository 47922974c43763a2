/** An error, a warning or a repair. */
export interface Problem {
    path: string;
    code: string;
    message: string;
}
