// Draws the API's reference. A token that is pasted into it lasts only as long as the page.

const domNode = document.getElementById("reference");
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.description,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // or it would call an outside site
});
