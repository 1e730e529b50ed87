enum PageKinds {
    /// In the order of the site's navigation.
    static var all: [any PageKind.Type] {
        [
            OverviewPage.self,
            WeeksPage.self,
            WeekPage.self,
            DayPage.self,
            AuthorsPage.self,
            AuthorPage.self,
            RepositoriesPage.self,
            RepositoryPage.self,
            ReleasesPage.self,
            ReleasePage.self,
            CommunityPage.self,
            PeriodPage.self,
            TeamPage.self,
            ActivityPage.self,
            FilesPage.self,
            CodePage.self,
            ReportPage.self,
            SearchPage.self,
            Feed.self,
            Badge.self,
        ]
    }
}
