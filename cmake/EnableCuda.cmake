include(CheckLanguage)
