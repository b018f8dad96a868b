// The word lists, sent once for the modules that share them.
import { common_words, function_words, light_words } from "python:arbitre_kb.analysis.wordlists";
import { fold } from "./analysis.js";

export const functionWords = function_words;
export const foldedFunctionWords = new Set([...function_words].map(fold));
export const lightWords = light_words;
export const commonWords = common_words;
