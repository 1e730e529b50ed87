import CommitStore
import Commits
import Diagnostics
import Exports
import Fetching
import Foundation
import Platform
import Rendering
import Reporting
import Text

/// The command line over the config, and the typed requests that they come to.
struct Settings {
    private static let mostJobsByDefault = 16
    private static let longestTracedSQL = 2000

    let arguments: Arguments
    let config: Config
    let values: OptionValues
    let console: Console

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        config = try Config(at: arguments.values.text(.config))
        values = arguments.values.over(config.values)
        console = Console(isQuiet: try values.flag(.quiet), isVerbose: try values.flag(.verbose))
    }

    func project() throws -> ProjectRequest {
        let zone = try values.text(.timezone).map { try Zone($0.trimmed) } ?? .utc
        var request = ProjectRequest(times: TimeReader(zone: zone, now: Int(Date().timeIntervalSince1970)))
        request.sources = try sources()
        request.store = values.text(.store)
        request.branch = try branch()
        request.mailmapFile = values.text(.mailmap)
        request.excludedPaths.patterns = values[.excludePath]
        request.excludedPaths.isFromCommandLine = arguments.values.has(.excludePath)
        request.ignoredRevisions = values.text(.ignoreRevs)
        request.series.patterns = values[.tags]
        request.series.folders = try values.pairs(.series)
        request.bots = Bots(correctedBy: values[.bots])
        request.teams = try config.teams.map { try $0.resolved(by: request.times) }
        request.hiddenListFolder = config.path != nil ? config.folder : Files.enclosingWorkTree ?? "."
        request.skipsSync = try values.flag(.noSync)
        request.allowsShallow = try values.flag(.allowShallow)
        request.apiAddress = values.text(.apiURL)
        request.wantsDetails = try values.flag(.details)
        request.maximumWait = try values.number(.maxWait, in: 0...Int.max)
        request.mayPrompt = OpenFile.standardError.isTerminal && Program.environment["CI"] == nil
        request.environment = Program.environment
        request.jobs = try values.number(.jobs, in: 1...256) ?? min(Self.mostJobsByDefault, Workers.coreCount)
        request.program = Program.build
        if try values.flag(.debugSQL) {
            request.traceSQL = { [console] in console.trace("sql: \($0.prefix(Self.longestTracedSQL))") }
        }
        return request
    }

    func report() throws -> ReportRequest {
        let target: ReportRequest.Target =
            arguments.command == .log
            ? .terminal(usesColour: Console.usesColour(on: .standardOutput)) : .files(try output())
        var request = ReportRequest(of: try project(), to: target)
        request.selection = try values.selection()
        request.selection.paths.isFromCommandLine = arguments.values.has(.path)
        request.shape.rows = try values.choice(.rows).flatMap(RowKind.init) ?? .commits
        request.shape.columns = values.list(.columns)
        request.shape.delimiter = try Self.delimiter(values.text(.delimiter) ?? ",")
        request.shape.trackers = try Trackers(values.pairs(.links))
        request.title = values.text(.title)
        request.templateFolder = values.text(.templates)
        request.site.baseURL = values.text(.baseURL)
        request.site.introFile = config.intro
        request.site.usesMarkdown = try !values.flag(.plainMessages)
        request.site.showsEmails = try values.flag(.showEmails)
        request.site.pages = try config.reports.map { report in
            let selection = try locatingFailures(in: "the report '\(report.title)'", report.values.selection)
            return SiteRequest.Page(title: report.title, selection: selection, templateFile: report.template)
        }
        return request
    }

    private func sources() throws -> [ProjectRequest.Source] {
        let operands = arguments.command.takesSources ? arguments.operands : []
        let named = operands.map { Config.Source(typed: $0, values: OptionValues()) }
        let chosen =
            [named, config.sources].first { !$0.isEmpty } ?? [Config.Source(typed: ".", values: OptionValues())]
        guard chosen.count == 1 || !values.has(.webURL) else {
            throw Failure.usage(
                "--web-url is the address of one repository, and there are several",
                remedy: "Give each its own in the config: sources: [{source: '.', 'web-url': 'https://…'}].")
        }
        return try chosen.map { typed in
            let own = typed.values.over(values)
            var source = ProjectRequest.Source(typed.typed)
            source.links = try LinkChoice(webURL: own.text(.webURL), forge: own.choice(.forge))
            return source
        }
    }

    private func branch() throws -> BranchSelection {
        let chosen = arguments.values.has(.branch) || arguments.values.has(.allBranches) ? arguments.values : values
        guard try !(chosen.has(.branch) && chosen.flag(.allBranches)) else {
            throw Failure.usage("--branch and --all-branches contradict each other", remedy: "Give one of them.")
        }
        if try chosen.flag(.allBranches) { return .all }
        return chosen.text(.branch).flatMap { $0 == "HEAD" ? nil : .named($0) } ?? .head
    }

    private func output() throws -> OutputRequest {
        var request = OutputRequest()
        let usual = try config.values.formats() ?? [.site]
        request.formats = try arguments.values.formats() ?? usual
        request.isFiltered = Option.all.contains { $0.traits.contains(.filter) && arguments.values.has($0) }
        // The config's output is for the config's report, which a short one or another format must not replace.
        let isConfigsReport = !request.isFiltered && Set(request.formats) == Set(usual)
        request.path = arguments.values.text(.output) ?? (isConfigsReport ? config.values.text(.output) : nil)
        let chooser = arguments.values.has(.output) && request.formats != usual ? arguments.values : values
        request.isFormatGuessed = !chooser.has(.format)
        let shapesRows = [Option.rows, .columns, .groupBy].contains(where: values.has)
        if request.isFormatGuessed, request.formats == [.export(.markdown)], values.has(.release), !shapesRows {
            request.formats = [.export(.changelog)]
        }
        return request
    }

    private static func delimiter(_ typed: String) throws -> UInt8 {
        if ["tab", "\\t"].contains(typed.lowercased()) { return .tab }
        if typed.utf8.count == 1, let byte = typed.utf8.first, byte.isOne(of: ",;|\t^~") { return byte }
        throw Failure.usage("--delimiter cannot be '\(typed)'", remedy: "Give one of , ; | ^ ~ or the word tab.")
    }
}

extension OptionValues {
    fileprivate func selection() throws -> SelectionRequest {
        var request = SelectionRequest()
        request.since = text(.since)
        request.until = text(.until)
        request.date = try choice(.date).flatMap(Perspective.DateKind.init) ?? .committed
        request.predicates = self[.predicate]
        request.release = text(.release)
        request.authors = self[.author]
        request.teams = self[.team]
        request.words = self[.grep]
        request.paths.patterns = self[.path]
        request.followsRenames = try flag(.follow)
        request.leavesOutMerges = try flag(.noMerges)
        request.leavesOutBots = try flag(.noBots)
        request.isFirstParentOnly = try flag(.firstParent)
        if has(.groupBy) {
            request.groupBy = try list(.groupBy).filter { $0.lowercased() != "none" }.map(SortKey.init(parsing:))
        }
        if has(.sort) { request.sort = try list(.sort).map(SortKey.init(parsing:)) }
        request.limit = try number(.limit, in: 0...Int.max)
        return request
    }

    /// What is asked for, by name or by the extension of the output.
    fileprivate func formats() throws -> [OutputFormat]? {
        var seen: Set<String> = []
        let names = try choices(.format, synonyms: ["md": "markdown", "ndjson": "jsonl"]).filter {
            seen.insert($0).inserted
        }
        guard names.isEmpty else { return names.map { ExportFormat(rawValue: $0).map(OutputFormat.export) ?? .site } }
        let byExtension = ExportFormat.allCases.first {
            text(.output)?.lowercased().hasSuffix("." + $0.fileExtension) == true
        }
        return byExtension.map { [.export($0)] }
    }
}
