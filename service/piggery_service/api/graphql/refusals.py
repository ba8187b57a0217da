"""Refusals of a GraphQL request that can't be run."""

from piggery_service.common.refusals import for_now, invalid_at, limited, refusal

# fmt: off
bad_query = refusal("INVALID_REQUEST", "{why}", "查詢有誤：{why}")
query_too_big = refusal("INVALID_REQUEST",
    "The query is over the limit of {most} for {what}.", "查詢的{what}超過上限 {most}。")
bad_shape = invalid_at("",
    "A GraphQL request is an object with a `query` text, and maybe `variables` and `operationName`.",
    "GraphQL 請求必須是物件，內含 `query`（文字），也可以有 `variables`（物件）和 `operationName`。")
bad_batch = invalid_at("", "A batch holds 1 to {most} requests.", "一個批次必須有 1 到 {most} 個請求。")
needs_stream = invalid_at("",
    "A subscription needs a WebSocket, or its own request that accepts text/event-stream or multipart/mixed.",
    "訂閱必須透過 WebSocket，或是單獨送出並接受 text/event-stream 或 multipart/mixed 的請求。")
needs_post = invalid_at("", "A mutation needs POST.", "變更操作必須使用 POST。")
# Clients look for this very message, whatever their language.
not_persisted = refusal("PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound", "PersistedQueryNotFound")
bad_hash = invalid_at("extensions.persistedQuery",
    "This must have `version` 1, and the query's SHA-256 in hexadecimal as `sha256Hash`.",
    "這裡的 `version` 必須是 1，`sha256Hash` 必須是查詢的 SHA-256（十六進位）。")
too_many_operations = limited(
    "This socket has too many operations running.", "這個連線上同時進行的操作太多了。")
stopping = for_now("STORE_UNAVAILABLE", 1,
    "This server is stopping. Subscribe again.", "這台伺服器即將停止，請重新訂閱。")
# fmt: on
