import CommitStore
import Commits
import Exports

/// The one table of options. The parser, the config, the help, the man page and the completions all read it.
package struct Option: Sendable {
    enum Trait {
        case repeatable
        /// Its value is a path, which a config must keep inside its own folder.
        case path
        case commandLineOnly
        /// Its values are `KEY=VALUE`, which a config writes as an object.
        case pairs
        /// It narrows a report.
        case filter
        /// A report in the config can have its own.
        case fetch
    }

    package let name: String
    /// Nil for a flag.
    let valueName: String?
    let commands: Set<Command>
    let traits: Set<Trait>
    let choices: [String]
    let summary: String

    private init(
        _ name: String, _ valueName: String? = nil, for commands: Set<Command>, traits: Set<Trait> = [],
        choices: [String] = [], _ summary: String
    ) {
        self.name = name
        self.valueName = valueName
        self.commands = commands
        self.traits = traits
        self.choices = choices
        self.summary = summary
    }

    var synopsis: String { "--\(name)" + (valueName.map { " " + $0 } ?? "") }

    private static let reporting: Set<Command> = [.build, .log]
    private static let syncing: Set<Command> = [.build, .log, .who, .sync, .mailmap]
    private static let storing = syncing.union([.hide, .unhide, .remove, .history])
    private static let every = Set(Command.allCases)
    private static let filter: Set<Trait> = [.filter, .fetch]
    private static let filters = filter.union([.repeatable])

    static let format = Option(
        "format", "FORMAT", for: [.build], traits: [.repeatable],
        choices: ["html"] + ExportFormat.allCases.map(\.rawValue),
        "html, csv, json, jsonl, markdown, changelog or sqlite; several with commas. Default: html, or what the extension of --output says."
    )
    static let output = Option(
        "output", "PATH", for: [.build], traits: [.path],
        "The site's folder, an export's file, - for standard output, or the folder for several formats. Default: Output/."
    )
    static let rows = Option(
        "rows", "KIND", for: reporting, choices: RowKind.allCases.map(\.rawValue),
        "One row for each of the commits, changes, authors, files, credits, sections or ownership. Default: commits.")
    static let columns = Option(
        "columns", "KEYS", for: reporting, traits: [.repeatable], "The key paths to export, with commas.")
    static let delimiter = Option(
        "delimiter", "C", for: [.build], "What separates CSV fields: one character, or tab. Default: a comma.")

    static let since = Option(
        "since", "WHEN", for: reporting.union([.sync]), traits: filter,
        "From a date, a time ago such as 7d, after a tag or commit, after a history token, or last (or last:NAME) for what is new."
    )
    static let until = Option(
        "until", "WHEN", for: reporting, traits: filter, "Up to the end of a date, or up to a tag or commit.")
    static let timezone = Option(
        "timezone", "ZONE", for: syncing.union([.history]),
        "Where dates are read and shown: Europe/Berlin or +05:30. Default: UTC.")
    static let predicate = Option(
        "where", "PREDICATE", for: reporting, traits: filters,
        "Only commits for which this holds. If repeated, all must.")
    static let author = Option(
        "author", "NAME", for: reporting.union([.hide, .unhide]), traits: filters,
        "Only authors with this in their name, or with an @, in their address. For hide and unhide, a whole name or address."
    )
    static let release = Option(
        "release", "NAME", for: reporting, traits: filter,
        "Only one release: its tag, latest, or next for what is not yet released.")
    static let team = Option(
        "team", "NAME", for: reporting, traits: filters, "Only commits by this team of the config.")
    static let grep = Option(
        "grep", "TEXT", for: reporting, traits: filters, "Only commits with this in their message, in any letter case.")
    static let path = Option(
        "path", "GLOB", for: reporting, traits: filters,
        "Only this file, folder or pattern: the commits that change it, and their lines there.")
    static let follow = Option("follow", for: reporting, traits: filter, "With --path, the files' earlier names too.")
    static let firstParent = Option(
        "first-parent", for: reporting, traits: filter,
        "Only the branch's own line of commits, without those that merges brought in.")
    static let date = Option(
        "date", "KIND", for: reporting, choices: Perspective.DateKind.allCases.map(\.rawValue),
        "What dates and periods go by: committed, landed (on the branch) or authored. Default: committed.")
    static let noMerges = Option("no-merges", for: reporting, traits: filter, "Leave out merges.")
    static let noBots = Option("no-bots", for: reporting, traits: filter, "Leave out commits by bots.")
    static let groupBy = Option(
        "group-by", "KEYS", for: reporting, traits: [.fetch, .repeatable],
        choices: ["author", "team", "repository", "release", "day", "week", "month", "quarter", "year", "none"],
        "author, team, repository, release, day, week, month, quarter, year, a key path, or none; add :asc or :desc. Default: author."
    )
    static let sort = Option(
        "sort", "KEYS", for: reporting, traits: [.fetch, .repeatable],
        "The order within sections: key paths with :asc or :desc. Default: date:desc.")
    static let limit = Option(
        "limit", "N", for: reporting.union([.who]), traits: filter,
        "Only the first N commits in sort order; with who or --rows authors, the first N people.")

    static let branch = Option("branch", "REF", for: syncing, "The branch to read. Default: HEAD.")
    static let allBranches = Option("all-branches", for: syncing, "Read every local and remote-tracking branch.")
    static let tags = Option(
        "tags", "GLOB", for: syncing, traits: [.repeatable],
        "Which tags are releases, or with ! in front, are not. Default: those that read as versions.")
    static let series = Option(
        "series", "PREFIX=DIR", for: syncing, traits: [.repeatable, .pairs],
        "The folder that tags with this prefix release: . for the whole repository, or none.")
    static let bots = Option(
        "bots", "NAME", for: syncing, traits: [.repeatable],
        "A name or address that is a bot's, or with ! in front, is not.")
    static let excludePath = Option(
        "exclude-path", "GLOB", for: syncing, traits: [.repeatable],
        "Leave these files out of file lists and line counts.")
    static let mailmap = Option(
        "mailmap", "FILE", for: syncing, traits: [.path], "Mailmap lines to apply on top of each repository's own.")
    static let ignoreRevs = Option(
        "ignore-revs", "FILE", for: syncing, traits: [.path],
        "The commits that blame looks past, or none. Default: .git-blame-ignore-revs.")
    static let allowShallow = Option(
        "allow-shallow", for: syncing, "Accept a shallow clone, and say where its history begins.")
    static let webURL = Option(
        "web-url", "URL", for: syncing, "The repository's page on the web, for links. Default: what its remote says.")
    static let forge = Option(
        "forge", "KIND", for: syncing, choices: Forge.Kind.allCases.map(\.rawValue) + [LinkChoice.noForge],
        "The form of its links: github, gitlab, gitea, bitbucket, bitbucket-server, azure, sourcehut or none.")
    static let links = Option(
        "links", "TEXT=URL", for: [.build], traits: [.repeatable, .pairs],
        "Link this text and the number after it, as in KEY-=https://example.org/KEY-<num>.")
    static let noSync = Option(
        "no-sync", for: reporting.union([.who, .mailmap]), "Report on what the store already holds.")
    static let store = Option(
        "store", "PATH", for: storing, traits: [.path],
        "The SQLite file, or :memory:. Default: .commitreport/store.sqlite.")

    static let title = Option(
        "title", "TEXT", for: [.build], "The title of the site and the digest. Default: the repository's name.")
    static let baseURL = Option(
        "base-url", "URL", for: [.build], "Where the site is published, for the feed and canonical links.")
    static let templates = Option(
        "templates", "DIR", for: [.build, .initialize], traits: [.path],
        "Templates that override the built-in ones, file by file. For init, where to write them; DIR is optional.")
    static let plainMessages = Option(
        "plain-messages", for: [.build], "Show messages exactly as typed, with no Markdown.")
    static let showEmails = Option("show-emails", for: [.build], "Do not mask e-mail addresses in the site.")
    static let watch = Option(
        "watch", for: [.build], traits: [.commandLineOnly],
        "Build again whenever the store, a local source or a template changes.")

    static let apiURL = Option(
        "api-url", "URL", for: syncing, traits: [.commandLineOnly],
        "The API for github: sources. Default: GITHUB_API_URL, or GitHub's own.")
    static let details = Option(
        "details", for: syncing, "Ask the API for the files and line counts of the report's commits, one request each.")
    static let maxWait = Option(
        "max-wait", "SECONDS", for: syncing, "How long to wait in all for rate limits. Default: 120.")

    static let ci = Option(
        "ci", "HOST", for: [.initialize], traits: [.commandLineOnly], choices: ["github", "gitlab"],
        "Write a nightly job for github or gitlab.")
    static let sourceURL = Option(
        "source-url", "URL", for: [.initialize], traits: [.commandLineOnly],
        "Where the job clones commitreport from. Default: where this one was built from.")
    static let revision = Option(
        "revision", "REF", for: [.initialize], traits: [.commandLineOnly],
        "The commit or tag of commitreport that the job builds. Default: this one's.")

    static let jobs = Option("jobs", "N", for: syncing, "How many threads to use. Default: one a core, up to 16.")
    static let config = Option(
        "config", "FILE", for: storing, traits: [.commandLineOnly, .path],
        "The config. Default: commitreport.json, if there is one.")
    static let quiet = Option("quiet", for: every, "Print only warnings and errors.")
    static let verbose = Option("verbose", for: storing, "Time each stage, and say why anything is derived again.")
    static let debugSQL = Option("debug-sql", for: storing, "Print the SQL, with its bound values.")
    static let help = Option("help", for: every, traits: [.commandLineOnly], "Show help.")
    static let version = Option("version", for: every, traits: [.commandLineOnly], "Show the version.")

    static let groups: [(title: String, options: [Option])] = [
        ("Output", [format, output, rows, columns, delimiter]),
        (
            "Selecting and ordering",
            [
                since, until, release, date, timezone, predicate, author, team, grep, path, follow, noMerges, noBots,
                firstParent,
                groupBy, sort, limit,
            ]
        ),
        (
            "Sources and store",
            [
                branch, allBranches, tags, series, bots, excludePath, mailmap, ignoreRevs, webURL, forge, links,
                allowShallow,
                noSync, store,
            ]
        ),
        ("Site", [title, baseURL, templates, plainMessages, showEmails, watch]),
        ("GitHub", [apiURL, details, maxWait]),
        ("Nightly job", [ci, sourceURL, revision]),
        ("General", [jobs, config, quiet, verbose, debugSQL, help, version]),
    ]

    package static let all = groups.flatMap(\.options)
}
