import Commits
import Rendering
import Text

/// A name that may be a link.
package struct Reference: TemplateContext {
    package let name: String
    let url: String?

    package init(name: String, url: String?) {
        self.name = name
        self.url = url
    }

    /// Without a forge it is not called `#12`, which would become a link wherever the text is pasted.
    package init(pullRequest number: Int, on forge: Forge?) {
        guard let forge, let prefix = forge.pullRequestPrefix else {
            self.init(name: "PR \(number)", url: nil)
            return
        }
        self.init(name: "\(forge.pullRequestSign)\(number)", url: "\(prefix)\(number)")
    }

    package var markdown: String {
        let text = Escapes.markdown.apply(to: name.forTerminal())
        return url.map { "[\(text)](\(Escapes.markdownURL.apply(to: $0)))" } ?? text
    }

    package static let variables: Variables<Self> = [
        "name": .text { $0.name },
        "url": .text { $0.url },
        "linkMarkdown": .markup { $0.markdown },
    ]
}
