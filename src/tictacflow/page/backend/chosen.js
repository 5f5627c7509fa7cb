// Whom the page asks. The site's build writes "../site/backend.js" here instead.

export { backend } from "./server.js";
