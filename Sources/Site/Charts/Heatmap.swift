import Commits
import Rendering
import Text

/// Commits on a grid with a row for each weekday: a year of days, or the hours of a week.
/// A cell is ten units of the SVG wide and high.
struct Heatmap: TemplateContext {
    fileprivate struct Cell: TemplateContext {
        let column: Int
        let row: Int
        let count: Int
        let level: Int
        let name: String
        let path: String?

        static let variables: Variables<Self> = [
            "x": .text { String($0.column * 10) }, "y": .text { String($0.row * 10) }, "count": .number { $0.count },
            "level": .text { String($0.level) }, "name": .text { $0.name }, "path": .text { $0.path },
        ]
    }

    fileprivate struct Label: TemplateContext {
        let column: Int
        let text: String

        static let variables: Variables<Self> = ["x": .text { String($0.column * 10) }, "label": .text { $0.text }]
    }

    private let name: String
    private let summary: String
    private let cells: [Cell]
    private let labels: [Label]
    /// An SVG path around the cells that exist, for the background.
    private let outline: String

    /// A calendar of `days`. `counts` may hold other days too; `busy` is the count that gets the darkest shade.
    init(named name: String, days: ClosedRange<Day>, counts: DayCounts, busy: Int) {
        let origin = days.lowerBound.monday
        func column(_ day: Day) -> Int { origin.distance(to: day) / 7 }
        self.name = name
        cells = counts.filter { days.contains($0.day) }.reversed().map { day, count in
            Cell(
                column: column(day), row: day.weekday, count: count, level: Self.level(count, busy: busy),
                name: day.inWords, path: Address.day(day))
        }
        let first = days.lowerBound.parts
        let lastColumnWithRoom = 50
        labels = (first.month - 1...first.month + 11).compactMap { month in
            let start = Day(year: first.year + month / 12, month: month % 12 + 1)
            guard days.contains(start), column(start) <= lastColumnWithRoom else { return nil }
            return Label(column: column(start), text: Day.monthAbbreviations[month % 12])
        }
        let firstRow = days.lowerBound.weekday * 10
        let lastColumn = column(days.upperBound) * 10
        let lastRow = days.upperBound.weekday * 10 + 10
        outline = "M0 \(firstRow)H10V0H\(lastColumn + 10)V\(lastRow)H\(lastColumn)V70H0Z"
        summary =
            "\(name): \(cells.reduce(0) { $0 + $1.count }.counted("commit")) on \(cells.count.counted("day"))."
            + Self.peak(of: cells)
    }

    /// A calendar of those of the commits that fall within `days`.
    init(named name: String, days: ClosedRange<Day>, of commits: CommitList) {
        let counts = commits.within(days).countsByDay
        self.init(named: name, days: days, counts: counts, busy: Self.busyCount(among: counts))
    }

    /// Nil where no commit says what time it was for its author.
    init?(hoursOf commits: CommitList) {
        var counts = [Int](repeating: 0, count: 7 * 24)
        for hour in commits.indices.compactMap({ commits.table.commits[$0].hourOfWeek }) { counts[Int(hour)] += 1 }
        guard let busy = counts.max(), busy > 0 else { return nil }
        name = "When people commit"
        cells = counts.indices.filter { counts[$0] > 0 }.map { hour in
            Cell(
                column: hour % 24, row: hour / 24, count: counts[hour], level: Self.level(counts[hour], busy: busy),
                name: "\(Day.weekdayNames[hour / 24]), \(Day.twoDigits(hour % 24)):00", path: nil)
        }
        labels = stride(from: 0, to: 24, by: 3).map { Label(column: $0, text: Day.twoDigits($0) + ":00") }
        outline = "M0 0H240V70H0Z"
        summary = "Commits by weekday and hour, on each author's own clock." + Self.peak(of: cells)
    }

    /// The count that nine in ten active days stay under, so that one import does not wash out the rest.
    static func busyCount(among counts: DayCounts) -> Int {
        counts.isEmpty ? 1 : counts.map(\.count).sorted()[counts.count * 9 / 10]
    }

    private static func level(_ count: Int, busy: Int) -> Int { min(4, (count * 4 + busy - 1) / busy) }

    private static func peak(of cells: [Cell]) -> String {
        cells.max { $0.count < $1.count }.map { " Busiest: \($0.name), with \($0.count.grouped)." } ?? ""
    }

    static let variables: Variables<Self> = [
        "heading": .text { $0.name },
        "summary": .text { $0.summary },
        "commitCount": .number { $0.cells.reduce(0) { $0 + $1.count } },
        "cells": .list { $0.cells },
        "labels": .list { $0.labels },
        "outline": .text { $0.outline },
    ]
}

/// The days that have commits, newest first.
typealias DayCounts = [(day: Day, count: Int)]
