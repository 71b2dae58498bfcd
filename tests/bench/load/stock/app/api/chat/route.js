// The route that the AI SDK's guides start from: no search, no check and no storage.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, streamText } from "ai";

const provider = createOpenAICompatible({ name: "scripted", baseURL: process.env.MODEL_URL });

export async function POST(request) {
  const { message } = await request.json();
  const messages = await convertToModelMessages([message]);
  return streamText({ model: provider("scripted"), messages }).toUIMessageStreamResponse();
}
