// What shows that a file renders templates. It is read for every file, so it is apart from the rules.

/** A string that names a template, or a call that renders one. */
export const RENDERS =
  /\.(?:html?|jinja2?|j2|twig|njk|hbs|ejs|pug|tmpl|gohtml|tpl|ftlh?|jsp)["'`]|\.[rR]ender\(|\b(?:view|render_template|ExecuteTemplate)\(|\bView::/;
