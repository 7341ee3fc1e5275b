import { eachTerm } from "../base/terms.ts";

const WORDS =
  "a about above after again all also am an and any are as at be because been before being below both but " +
  "by can cannot could did didn do does doesn doing don each either else etc even few for from had has have having he " +
  "hello her here hi him his how however if in instead into is isn it its just like ll may maybe me might more most much " +
  "must my no nor not now of on once one only or other our out please probably quite rather re really same seem shall she " +
  "should since so some something still such than thank thanks that the their them then there these they think this " +
  "those though through to too until up us use ve very via want was way we well were what when where whether which " +
  "while who why will with without won would yet you your " +
  // What reports say whatever they are about.
  "actual behavior behaviour bug com currently expected github http https issue problem reproduce www";

/** Terms that say nothing of where to look, and have the longest postings. */
export const STOP_TERMS = new Set<number>();
eachTerm(WORDS, 0, WORDS.length, (term) => STOP_TERMS.add(term));

const CHANGE_WORDS =
  "add adjust align allow avoid better bugfix change chore clean cleanup correct enhance ensure extend feat feature fix " +
  "fixed handle implement improve improvement incorrect introduce made make minor missing move need new prevent proper " +
  "properly refactor remove rename replace request simplify small support switch task tweak update used using various " +
  "work wrong";

/** Terms that mostly say what kind of change is wanted, and only sometimes where. */
export const CHANGE_TERMS = new Set<number>();
eachTerm(CHANGE_WORDS, 0, CHANGE_WORDS.length, (term) => CHANGE_TERMS.add(term));
