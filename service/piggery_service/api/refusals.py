"""Refusals of a request that names no operation, or can't be read."""

from piggery_service.common.refusals import refusal

# fmt: off
no_route = refusal("NOT_FOUND", "There is nothing at this address.", "這個網址沒有任何內容。")
wrong_method = refusal("METHOD_NOT_ALLOWED", "This address takes {methods}.", "這個網址只接受 {methods}。")
too_large = refusal("TOO_LARGE", "A request holds at most 64 KiB.", "一個請求最多只能有 64 KiB。")
unknown_encoding = refusal("UNSUPPORTED_ENCODING",
    "The Content-Encoding `{encoding}` can't be read. Use gzip, deflate or none.",
    "無法解讀 Content-Encoding `{encoding}`，請使用 gzip、deflate，或不要壓縮。")
broken_encoding = refusal("MALFORMED_JSON",
    "The body is not valid {encoding}, though its Content-Encoding says so.",
    "Content-Encoding 標示為 {encoding}，但內容不是有效的 {encoding}。")
no_etag = refusal("PRECONDITION_FAILED",
    "This address has no ETag for If-Match to match. To guard a move, use `expectedVersion`.",
    "這個網址沒有 ETag 可供 If-Match 比對。若要確保對局沒有變動，請使用 `expectedVersion`。")
not_http = refusal("BAD_REQUEST", "This is not a valid HTTP/1.1 request.", "這不是有效的 HTTP/1.1 請求。")
head_too_large = refusal("BAD_REQUEST",
    "A request's line and headers hold at most 64 KiB.", "請求行與標頭最多只能有 64 KiB。")
bad_handshake = refusal("BAD_REQUEST",
    "This is not a valid WebSocket handshake, or one of its lines is longer than 8 KiB.",
    "這不是有效的 WebSocket 交握，或其中有一行超過 8 KiB。")
too_slow = refusal("REQUEST_TIMEOUT",
    "A request must arrive whole within {seconds} seconds.", "請求必須在 {seconds} 秒內完整送達。")
foreign_origin = refusal("ORIGIN_NOT_ALLOWED",
    "Pages from this origin may not use this server.", "這個來源的網頁不能使用這台伺服器。")
metrics_for_page = refusal("ORIGIN_NOT_ALLOWED",
    "Web pages may not read the metrics.", "網頁不能讀取監控指標。")
controls_for_page = refusal("ORIGIN_NOT_ALLOWED",
    "Only pages on localhost, or from an origin named in PIGGERY_CORS_ORIGINS, may control a test server.",
    "只有 localhost 的網頁，或 PIGGERY_CORS_ORIGINS 列出的來源，才能控制測試伺服器。")
bad_preflight = refusal("BAD_REQUEST",
    "A page from another origin may use only GET, POST, PUT, PATCH and DELETE, and no private network.",
    "其他來源的網頁只能使用 GET、POST、PUT、PATCH 與 DELETE，且不能存取私人網路。")
# fmt: on
