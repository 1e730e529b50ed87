package enum Command: String, CaseIterable, Sendable {
    case build, sync, log, who, hide, unhide, remove, history, mailmap
    case initialize = "init"
    case reference

    var takesSources: Bool { [.build, .sync, .log, .mailmap].contains(self) }

    var operands: String {
        switch self {
        case .build, .sync, .log, .mailmap: "[SOURCE…]"
        case .who: "[PATH…]"
        case .hide, .unhide: "[HASH…]"
        case .remove: "NAME"
        case .reference: "KIND"
        case .history, .initialize: ""
        }
    }

    var summary: String {
        switch self {
        case .build: "Sync, then write the site or exports. This is the default command."
        case .sync: "Update the store only."
        case .log: "Sync, then show the commits in the terminal, in sections."
        case .who: "Sync, then show who wrote the lines of some files, and who works there now."
        case .hide: "Take commits, or with --author a person, out of every output."
        case .unhide: "Put hidden commits or people back."
        case .remove: "Delete one repository from the store."
        case .history: "List the store's syncs and incremental reports, with their tokens."
        case .mailmap: "Print .mailmap lines for names that look like one person."
        case .initialize: "Write a commented config, a nightly job or the templates."
        case .reference: "Print the man page or shell completions: man, markdown, bash, zsh or fish."
        }
    }

    var examples: [String] {
        switch self {
        case .build:
            [
                "commitreport build", "commitreport build ../app ../server --format html,csv",
                "commitreport build --since v1.2 --until v1.3 --format markdown --output -",
                "commitreport build --since last --format csv",
            ]
        case .sync: ["commitreport sync https://example.org/app.git --store app.sqlite"]
        case .log: ["commitreport log --since 7d", "commitreport log --where \"message CONTAINS[c] 'fix'\" --limit 20"]
        case .who: ["commitreport who src/parser"]
        case .hide: ["commitreport hide 3f2a9c1", "commitreport hide --author 'Ada Quill'"]
        case .unhide: ["commitreport unhide --author 'Ada Quill'"]
        case .remove: ["commitreport remove app"]
        case .history: ["commitreport history"]
        case .mailmap: ["commitreport mailmap >> .mailmap"]
        case .initialize: ["commitreport init", "commitreport init --ci github", "commitreport init --templates"]
        case .reference: ["commitreport reference zsh > ~/.zfunc/_commitreport"]
        }
    }

    var options: [Option] { Option.all.filter { $0.commands.contains(self) } }
}
