// Suggests the known word that a misspelled one is closest to, exactly as formwright.errors does with difflib.

import {
  CHOICES_SUGGESTION,
  MATCH_SUGGESTION,
  MAX_LISTED_CHOICES,
  NO_CHOICES,
  SIMILARITY_CUTOFF,
} from "#python/errors.js";
import { compareStrings, formatMessage, takeCodePoints } from "./text.js";

/** Returns the total length of the matching blocks of `difflib.SequenceMatcher`. */
function countMatchingCharacters(left: string[], right: string[]): number {
  let [leftEnd, rightEnd, maxLength] = [0, 0, 0];
  let runLengths: number[] = [];
  left.forEach((character, leftIndex) => {
    runLengths = right.map((other, rightIndex) => {
      const length = character === other ? (runLengths[rightIndex - 1] ?? 0) + 1 : 0;
      if (length > maxLength) [leftEnd, rightEnd, maxLength] = [leftIndex + 1, rightIndex + 1, length];
      return length;
    });
  });
  return (
    maxLength &&
    maxLength +
      countMatchingCharacters(left.slice(0, leftEnd - maxLength), right.slice(0, rightEnd - maxLength)) +
      countMatchingCharacters(left.slice(leftEnd), right.slice(rightEnd))
  );
}

export function findClosestMatch(word: string, known: readonly string[]): string | undefined {
  const byLowerCase = new Map(known.map((candidate) => [candidate.toLowerCase(), candidate]));
  const target = [...takeCodePoints(word, 100).toLowerCase()];
  let bestMatch: string | undefined;
  let bestRatio = SIMILARITY_CUTOFF;
  for (const candidate of byLowerCase.keys()) {
    const characters = [...candidate];
    const totalLength = characters.length + target.length;
    // The number of shared characters is a cheap upper bound on the ratio.
    const sharedCount = Math.min(target.length, characters.filter((character) => target.includes(character)).length);
    if ((2 * sharedCount) / totalLength < bestRatio) continue;
    const ratio = totalLength ? (2 * countMatchingCharacters(characters, target)) / totalLength : 1;
    if (ratio > bestRatio || (ratio === bestRatio && compareStrings(candidate, bestMatch ?? "") >= 0)) {
      [bestMatch, bestRatio] = [candidate, ratio];
    }
  }
  return bestMatch === undefined ? undefined : byLowerCase.get(bestMatch);
}

/** Returns a sentence that names the closest match, or else lists the choices. */
export function formatSuggestion(word: string, known: readonly string[]): string {
  const match = findClosestMatch(word, known);
  if (match) return formatMessage(MATCH_SUGGESTION, match);
  if (!known.length) return NO_CHOICES;
  const ending = known.length > MAX_LISTED_CHOICES ? ", ..." : ".";
  return formatMessage(CHOICES_SUGGESTION, known.slice(0, MAX_LISTED_CHOICES).join(", ") + ending);
}
