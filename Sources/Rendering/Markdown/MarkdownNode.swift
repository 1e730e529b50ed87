import CCMark
import Foundation

/// A node of cmark's syntax tree. It lives only as long as the call to `walk` that made it.
struct MarkdownNode {
    enum Kind {
        case document, quote, list, item, codeBlock, htmlBlock, paragraph, heading, rule
        case text, softBreak, lineBreak, code, emphasis, strong, link
    }

    private let node: OpaquePointer

    /// Walks the tree in document order without recursion, calling `visit` on entering and on leaving each container.
    static func walk(_ source: ArraySlice<UInt8>, visit: (MarkdownNode, _ isEntering: Bool) -> Void) {
        let root = source.withUnsafeBytes {
            cmark_parse_document($0.bindMemory(to: CChar.self).baseAddress, $0.count, CMARK_OPT_DEFAULT)
        }
        let iterator = cmark_iter_new(root)
        defer {
            cmark_iter_free(iterator)
            cmark_node_free(root)
        }
        while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
            visit(MarkdownNode(node: cmark_iter_get_node(iterator)), event == CMARK_EVENT_ENTER)
        }
    }

    /// Raw inline HTML counts as text, and an image as a link.
    var kind: Kind {
        switch cmark_node_get_type(node) {
        case CMARK_NODE_BLOCK_QUOTE: .quote
        case CMARK_NODE_LIST: .list
        case CMARK_NODE_ITEM: .item
        case CMARK_NODE_CODE_BLOCK: .codeBlock
        case CMARK_NODE_HTML_BLOCK: .htmlBlock
        case CMARK_NODE_PARAGRAPH: .paragraph
        case CMARK_NODE_HEADING: .heading
        case CMARK_NODE_THEMATIC_BREAK: .rule
        case CMARK_NODE_TEXT, CMARK_NODE_HTML_INLINE: .text
        case CMARK_NODE_SOFTBREAK: .softBreak
        case CMARK_NODE_LINEBREAK: .lineBreak
        case CMARK_NODE_CODE: .code
        case CMARK_NODE_EMPH: .emphasis
        case CMARK_NODE_STRONG: .strong
        case CMARK_NODE_LINK, CMARK_NODE_IMAGE: .link
        default: .document
        }
    }

    var literal: ArraySlice<UInt8> { Self.bytes(cmark_node_get_literal(node)) }
    var url: ArraySlice<UInt8> { Self.bytes(cmark_node_get_url(node)) }
    var title: ArraySlice<UInt8> { Self.bytes(cmark_node_get_title(node)) }
    var fenceInfo: ArraySlice<UInt8> { Self.bytes(cmark_node_get_fence_info(node)) }
    var headingLevel: Int { Int(cmark_node_get_heading_level(node)) }
    var isNumbered: Bool { cmark_node_get_list_type(node) == CMARK_ORDERED_LIST }
    var firstNumber: Int { Int(cmark_node_get_list_start(node)) }
    var isEmpty: Bool { cmark_node_first_child(node) == nil }
    var parent: MarkdownNode? { cmark_node_parent(node).map(MarkdownNode.init) }
    /// Both count from zero; the column is in bytes.
    var start: (line: Int, column: Int) {
        (Int(cmark_node_get_start_line(node)) - 1, Int(cmark_node_get_start_column(node)) - 1)
    }

    private static func bytes(_ text: UnsafePointer<CChar>?) -> ArraySlice<UInt8> {
        guard let text else { return [] }
        return ArraySlice(UnsafeRawBufferPointer(start: text, count: strlen(text)))
    }
}
