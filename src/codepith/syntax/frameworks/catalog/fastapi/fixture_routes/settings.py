class Settings:
    API: str = "/api/v1"


settings = Settings()
