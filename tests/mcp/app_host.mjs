// A chat client's side of MCP Apps, built on the official bridge. `callServerTool` is provided by the test.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// The specification's policy for a resource that declares none.
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

window.received = { messages: [], contexts: [], links: [] };

window.showApp = async ({ html, toolResult, hostContext = {}, acceptsMessages = true }) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.title = "App";
  frame.style.cssText = "width: 600px; border: 0";
  document.body.replaceChildren(frame);

  const capabilities = { serverTools: {}, openLinks: {}, message: { text: {} }, updateModelContext: { text: {} } };
  const bridge = new AppBridge(null, { name: "test", version: "1" }, capabilities, { hostContext });
  const recordIn = (list) => async (params) => {
    list.push(params);
    return {};
  };
  bridge.oncalltool = (params) => window.callServerTool(params);
  bridge.onmessage = acceptsMessages ? recordIn(received.messages) : async () => ({ isError: true });
  bridge.onupdatemodelcontext = recordIn(received.contexts);
  bridge.onopenlink = recordIn(received.links);
  bridge.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(toolResult);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace(
    "<head>",
    `<head><meta http-equiv="Content-Security-Policy" content="${DEFAULT_POLICY}">`,
  );
  window.bridge = bridge;
};
