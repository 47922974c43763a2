import type { FileValue, StoredFile } from "./types.js";
export declare const describeFile: ({ name, type, size }: File) => Omit<FileValue, "kind">;
/** Returns exactly the keys of a file answer, because the validator rejects any other. */
export declare function toFileValue(file: File, storedFile: StoredFile): FileValue;
/** Only an exception with `isForRespondent` has a message that may be displayed. Any other is logged. */
export declare function describeUploadFailure(cause: unknown): {
    code: string;
    message: string;
};
/** The default upload handler, which puts the content in the answer as a data URL. */
export declare function readInlineFile(file: File): Promise<FileValue>;
