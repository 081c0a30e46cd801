import { isIP } from "node:net";
import { columnKey } from "@/server/files/columns";
import type { Grid } from "@/server/files/grid";

/** The usual titles of a person's name and id, the likeliest first. */
export const personTitles = {
  name: [
    "name",
    "fullname",
    "participantname",
    "studentname",
    "student",
    "participant",
    "naam",
    "氏名",
    "名前",
  ],
  first: [
    "firstname",
    "givenname",
    "forename",
    "recipientfirstname",
    "vorname",
    "prenom",
    "voornaam",
    "nombre",
    "名",
  ],
  last: [
    "lastname",
    "surname",
    "familyname",
    "recipientlastname",
    "nachname",
    "familienname",
    "nom",
    "achternaam",
    "apellido",
    "apellidos",
    "姓",
  ],
  id: [
    "id",
    "studentid",
    "participantid",
    "studentnumber",
    "studentno",
    "studentnr",
    "idnumber",
    "matrikelnummer",
    "studentnummer",
    "学籍番号",
    "sisuserid",
    "email",
    "emailaddress",
    "recipientemail",
    "studentemail",
    "メールアドレス",
    "username",
    "sisloginid",
    "loginid",
    "userid",
    "netid",
    "login",
  ],
};

const named = new Set(Object.values(personTitles).flat());

const titles = [
  // Canvas, and other lists of a class
  /^(?:sis|integration)id$|^(?:sortable|short|display|preferred|middle)name$/,
  // Qualtrics
  /^(?:responseid|ip|ipaddress|external(?:data)?reference|(?:location)?(?:latitude|longitude)|location)$/,
  // Prolific and SONA
  /^(?:prolific(?:p)?id|submissionid|sessionid|surveycode|sonaid)$/,
  /^(?:\w*email(?:address)?\d*|(?:tele|mobile|cell)?phone(?:number)?|mobile|(?:home|postal)?address)$/,
];

const isEmailOrIp = (cell: string): boolean =>
  /^[^\s@]+@[^\s@]+\.\w+$/.test(cell) || isIP(cell) > 0;

/** Whether a column says who someone is: by its title, or because it holds e-mail or IP addresses. */
export function identifies(
  { header, rows }: Pick<Grid, "header" | "rows">,
  index: number,
): boolean {
  const key = columnKey(header[index] ?? "");
  if (named.has(key) || titles.some((pattern) => pattern.test(key))) return true;
  return rows.some(({ cells }) => isEmailOrIp(cells[index]?.trim() ?? ""));
}
