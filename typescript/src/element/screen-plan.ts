// Divides a form into screens: a welcome, the respondent, the questions and a review.

import { type Form, planSections, type Question, type StepPlan, type StepSection } from "../store/index.js";
import { getText, type Localizer } from "./localizer.js";
import { isRespondentField } from "./respondent.js";

const MIN_QUESTIONS_FOR_REVIEW = 6;

const countQuestions = (question?: Question): number =>
  question?.children
    ? [...question.children.values()].reduce((sum, child) => sum + countQuestions(child), 0)
    : Number(Boolean(question));

/** A screen's id is its index, because every other name could be the id of a section. */
export function planScreens(form: Form, questions: ReadonlyMap<string, Question>, localizer: Localizer): StepPlan[] {
  const respondentIds = form.fields.filter(isRespondentField).map(({ id }) => id);
  const fields = form.fields.slice(respondentIds.length);
  const respondentSection = {
    id: "",
    title: localizer.formatMessage("respondent"),
    description: form.respondent?.intro,
    fields: respondentIds,
  };
  const sections = [respondentSection, ...planSections({ ...form, fields })].filter((section) => section.fields.length);
  let screens: StepSection[][] = sections.map((section) => [section]);
  if (form.presentation === "page") screens = [sections];
  else if (screens.length > 2) {
    const questionCount = fields.reduce(
      (sum, field) => sum + (field.commentOn ? 0 : countQuestions(questions.get(field.id))),
      0,
    );
    if (getText(form.description)) screens.unshift([]);
    if (questionCount >= MIN_QUESTIONS_FOR_REVIEW) screens.push([]);
  }
  return screens.map((screenSections, index) => ({ id: String(index), sections: screenSections }));
}

export const isWelcomeScreen = ({ id, sections }: StepPlan): boolean => !sections.length && id === "0";

export const isReviewScreen = (screen?: StepPlan): boolean =>
  Boolean(screen && !screen.sections.length && screen.id !== "0");
