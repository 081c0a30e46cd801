import { polled } from "@/app/console/polled";

export const GET = (): Promise<Response> => polled("listFlags");
