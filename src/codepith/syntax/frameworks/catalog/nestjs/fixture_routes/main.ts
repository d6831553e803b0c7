const app = await NestFactory.create(AppModule)
app.setGlobalPrefix('api')
app.enableVersioning({ type: VersioningType.URI })
