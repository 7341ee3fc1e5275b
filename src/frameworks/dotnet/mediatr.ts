// MediatR's requests and notifications. MassTransit's consumers are written the same way.

import type { Framework } from "../framework.ts";
import { handlersByInterface, sends } from "../messages.ts";

export const framework: Framework = {
  file: handlersByInterface({
    IRequestHandler: "Handle",
    INotificationHandler: "Handle",
    IStreamRequestHandler: "Handle",
    IPipelineBehavior: "Handle",
    IRequestPreProcessor: "Process",
    IConsumer: "Consume",
  }),
  // An entity often collects its events, and they are published when it is saved.
  calls: { "(?:Send|Publish)(?:Async)?|CreateStream|(?:Add|Raise|Register)DomainEvent": sends },
};
